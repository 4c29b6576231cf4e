// What the parts of lander._native share. lander/_native.pyi declares all that it holds.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "flight/stepped_flight.hpp"
#include "lander/io/setting.hpp"
#include "python/interpreter_lock.hpp"

namespace lander::python {

namespace nb = nanobind;

/// A scenario file's settings, with the caller's after them.
struct Request {
    Settings settings;
};

/// Not a PilotError, which a Flight would take for the end of the flight and keep to itself.
class BadAnswer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// These need the interpreter's lock.

void warn(const std::string& message);
/// Bytes that are not UTF-8, as a file's name may have, are replaced.
nb::str text(std::string_view bytes);

template <class Value>
nb::object to_array(std::vector<Value> values, std::initializer_list<std::size_t> shape) {
    auto kept = std::make_unique<std::vector<Value>>(std::move(values));
    Value* data = kept->data();
    const nb::capsule owner(kept.release(), [](void* held) noexcept { delete static_cast<std::vector<Value>*>(held); });
    return nb::cast(nb::ndarray<nb::numpy, Value>(data, shape, owner));
}

/// Throws BadAnswer.
PilotAnswer answer_in(std::string_view json, const Scenario& scenario);

/// `start` takes the briefing as JSON, and gives a function from an observation to its answer as JSON. The lock must be
/// held for as long as the pilot lives.
std::unique_ptr<Pilot> make_function_pilot(const nb::callable& start, const Scenario& scenario);

/// It flies the answers again, logging them.
StoredFlight log_of(const SteppedFlight& flight, double log_hz);

void bind_flights(nb::module_& module);
void bind_logs(nb::module_& module);
void bind_campaigns(nb::module_& module);
void bind_learning(nb::module_& module);

}  // namespace lander::python
