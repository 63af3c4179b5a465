# Bundles the page in SOURCE, working in ROOT, and embeds it as embed.cmake does. If NPM is not
# found or cannot
# install the bundler, it embeds nothing, and `serve` says why.
set(FILES "")
file(MAKE_DIRECTORY ${ROOT})
set(failed TRUE)
if(NPM)
  file(COPY ${SOURCE}/package.json ${SOURCE}/package-lock.json ${SOURCE}/.npmrc DESTINATION ${ROOT})
  file(SHA256 ${ROOT}/package-lock.json wanted)
  set(failed FALSE)
  if(NOT EXISTS ${ROOT}/node_modules/installed-${wanted})
    execute_process(COMMAND ${NPM} ci --omit=dev --prefer-offline --fetch-retries=1
        --fetch-timeout=30000 --loglevel=error
                    WORKING_DIRECTORY ${ROOT} RESULT_VARIABLE failed OUTPUT_QUIET)
  endif()
endif()
if(failed)
  message(WARNING "The page for `twistbook serve` is left out: "
                  "it needs Node.js, and npm able to install esbuild")
else()
  file(TOUCH ${ROOT}/node_modules/installed-${wanted})
  execute_process(COMMAND ${ROOT}/node_modules/.bin/esbuild ${SOURCE}/page/main.ts
      ${SOURCE}/page/style.css --bundle --minify
                          --target=es2022 --outdir=${ROOT} --log-level=warning
                              COMMAND_ERROR_IS_FATAL ANY)
  file(COPY ${SOURCE}/page/index.html DESTINATION ${ROOT})
  set(FILES "index.html,main.js,style.css")
endif()
include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)
