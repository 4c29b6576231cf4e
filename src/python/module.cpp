// lander._native itself: its exceptions, and the settings that every call starts from.
#include <system_error>

#include "lander/io/dispersions.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "python/binding.hpp"

namespace lander::python {
namespace {

/// Text comes as bytes, since it may be a file's name.
SettingValue value_from(const nb::handle& value) {
    if (nb::bytes bytes; nb::try_cast(value, bytes, false)) return std::string(bytes.c_str(), bytes.size());
    if (bool flag = false; nb::try_cast(value, flag, false)) return flag;
    if (std::int64_t whole = 0; nb::try_cast(value, whole, false)) return whole;
    if (double number = 0; nb::try_cast(value, number)) return number;
    if (std::vector<double> numbers; nb::try_cast(value, numbers)) return numbers;
    return {};  // which every key refuses, in its own words
}

Request request_for(const std::optional<Path>& scenario, const std::vector<std::pair<std::string, nb::object>>& changes,
                    std::optional<std::int64_t> run) {
    Settings all = scenario ? read_settings(find_file(kScenarios, scenario->string(), {}, "scenario")) : Settings();
    for (const auto& [key, value] : changes) all.push_back({key, value_from(value), std::string(kArgumentOrigin)});
    return {run ? settings_for_run(std::move(all), *run) : all};
}

template <class Error>
void add_exception(nb::module_& module, const char* name, const char* doc) {
    PyObject* type = PyErr_NewExceptionWithDoc(("lander." + std::string(name)).c_str(), doc, PyExc_ValueError, nullptr);
    module.attr(name) = nb::handle(type);
    nb::register_exception_translator(
        [](const std::exception_ptr& thrown, void* python_type) {
            try {
                std::rethrow_exception(thrown);
            } catch (const Error& error) {
                PyErr_SetObject(static_cast<PyObject*>(python_type), text(one_line(error.what())).ptr());
            }
        },
        type);
}

void translate_others(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const std::system_error& error) {
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), text(error.what())).ptr());
    }
}

}  // namespace

void warn(const std::string& message) {
    call_python(nb::module_::import_("lander._settings").attr("warn"), text(message));
}

nb::str text(std::string_view bytes) {
    PyObject* decoded = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace");
    if (decoded == nullptr) throw nb::python_error();
    return nb::steal<nb::str>(decoded);
}

}  // namespace lander::python

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables,performance-unnecessary-value-param)
NB_MODULE(_native, module) {
    using namespace lander;
    using namespace lander::python;
    nb::set_leak_warnings(false);  // a notebook, or a library's cache, may well hold objects to the end
    add_exception<InputError>(module, "InputError", "A bad setting or file. The text names it, and the cause.");
    add_exception<BadAnswer>(module, "AnswerError", "A pilot's answer that the protocol does not allow.");
    nb::register_exception_translator(translate_others);

    module.attr("version") = LANDER_VERSION;
    module.def("prefer_data_folder", prefer_data_folder);
    module.def("data_folder", data_folder);
    module.def("scenarios", [] { return shipped_names(kScenarios); });
    module.def("vehicles", [] { return shipped_names(kVehicles); });
    module.def("terrains", [] { return shipped_names(kTerrains); });
    module.def("pilots", built_in_pilot_names);
    nb::class_<Request>(module, "Request")
        .def(nb::new_(&request_for), nb::arg("scenario").none(), nb::arg("changes"), nb::arg("run").none());

    bind_logs(module);
    bind_flights(module);
    bind_campaigns(module);
    bind_learning(module);
}
