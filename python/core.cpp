// The module twistbook._core: the service's jobs, taking and giving JSON. The package beside it
// makes that into Python's own methods and results.

#include <pybind11/pybind11.h>

#include "base/allowance.h"
#include "base/parallel.h"
#include "service/jobs/jobs.h"
#include "service/json_call.h"

namespace twistbook::python {
namespace {

using service::Json;

std::string as_keyword(std::string_view name) {
  if (name == "json") return "Python";
  return name == "db" ? "the book's `path`" : fmt::format("`{}`", name);
}

std::string as_method(std::string_view text) { return fmt::format("the method {}", text); }

constexpr service::Wording kPythonWording{as_keyword, as_method};

Json failure_json(const Error& error) {
  return service::error_json(error.kind(), service::worded(error.what(), kPythonWording));
}

/// How one job is followed and stopped from another thread.
struct Watch {
  service::KeptProgress progress;
  std::atomic<bool> is_stopped = false;
};

/// A request's form, with the one setting that is the door's own.
template <class Request>
void declare_call(service::Form& form, Request& request, service::Number& threads) {
  service::declare_all(form, request);
  service::declare_threads(form, threads);
}

Json describe_fields(service::Form& form) {
  // In the order of `Field::Target`.
  constexpr std::array kKinds = {"flag", "text", "number", "seconds", "bytes", "texts"};
  Json fields = Json::array();
  for (const service::Field& field : form.fields()) {
    fields.push_back(
        {{"name", field.name},
         {"kind", kKinds.at(field.target.index())},
         {"is_subject", field.is_subject},
         {"has_parts", field.example == "PIECES" || field.example.find(',') != std::string::npos},
         {"help", service::worded(field.help, kPythonWording)}});
  }
  return fields;
}

std::string describe_jobs() {
  Json jobs = Json::array();
  service::Jobs::for_each([&]<class Request>(Request request) {
    service::Form form;
    service::Number threads;
    declare_call(form, request, threads);
    jobs.push_back({{"name", Request::kName},
                    {"help", service::worded(Request::kHelp, kPythonWording)},
                    {"fields", describe_fields(form)}});
  });
  return service::json_text(jobs);
}

void fill(service::Form& form, const Json& fields) {
  for (const auto& given : fields.items()) {
    service::Field* field = form.find(given.key());
    if (field == nullptr) reject("there is no field '{}'", given.key());
    const bool has_several = field->is_list() && given.value().is_array();
    for (const Json& value : has_several ? given.value() : Json::array({given.value()}))
      service::set_field(*field, value);
  }
  form.check();
}

template <class Request>
Json answer(const Json& fields, service::Workspace& workspace, Watch& watch) {
  Request request;
  service::Form form;
  service::Number threads;
  declare_call(form, request, threads);
  fill(form, fields);

  Json lines = Json::array();
  service::Door door{kPythonWording, watch.progress, Stop(watch.is_stopped)};
  door.take_lines = [&](std::span<service::Line> taken) {
    for (const service::Line& line : taken) {
      lines.push_back(
          line.error
              ? failure_json(*line.error)
              : service::Record::of(std::any_cast<const typename Request::Result&>(line.result)));
    }
  };
  Json result;
  run_on_threads(threads ? static_cast<size_t>(*threads) : default_threads(), [&] {
    result = service::perform_for_json(request, workspace, door, watch.progress);
  });
  return {{"result", std::move(result)}, {"lines", std::move(lines)}};
}

/// The job's `result` and its `lines`, or else an `error`.
std::string run(service::Workspace& workspace, const std::string& job, const std::string& fields,
                Watch& watch) {
  Json reply;
  try {
    active_simd();
    service::Jobs::for_each([&]<class Request>(const Request&) {
      if (job == Request::kName) reply = answer<Request>(Json::parse(fields), workspace, watch);
    });
  } catch (const std::exception&) {
    reply = failure_json(current_error());
  }
  return service::json_text(reply);
}

}  // namespace
}  // namespace twistbook::python

PYBIND11_MODULE(_core, module) {
  namespace py = pybind11;
  using namespace twistbook;
  using python::Watch;
  module.attr("version") = TWISTBOOK_VERSION;
  module.def("describe_jobs", python::describe_jobs);
  py::class_<Watch>(module, "Watch")
      .def(py::init())
      .def("stop", [](Watch& watch) { watch.is_stopped = true; })
      .def("read", [](Watch& watch, bool is_running) {
        return service::json_text(service::Record::of(watch.progress.read(is_running)));
      });
  py::class_<service::Workspace>(module, "Workspace")
      .def(py::init([] { return std::make_unique<service::Workspace>(std::nullopt); }))
      .def(py::init<std::string>())
      .def("run", python::run, py::call_guard<py::gil_scoped_release>());
}
