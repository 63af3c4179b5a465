#include "base/error.h"

#include <system_error>

#include "base/budget.h"

namespace twistbook {

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const OverBudget& over) {
    return {over.is_of_memory() ? ErrorKind::bad_input : ErrorKind::not_found, over.what()};
  } catch (const std::bad_alloc&) {
    return {ErrorKind::storage, "out of memory: give a smaller ‹memory›"};
  } catch (const std::system_error& error) {
    return {ErrorKind::storage, error.what()};
  } catch (const std::exception& error) {
    return {ErrorKind::internal,
            fmt::format(
                "internal error: {}. This is a bug in twistbook: please report it with the command",
                error.what())};
  }
}

}  // namespace twistbook
