// Leaving the interpreter and coming back. Before 3.14, Python ends a daemon thread that wants the lock during shutdown
// by unwinding its stack, and destructors that then run without the lock would crash. So the thread is stopped first.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace lander::python {

/// Makes a call into Python's C interface that may wait for the lock. If the thread is ended there, it sleeps for ever.
template <class Call>
[[gnu::noinline]] void enter_python(Call call) {
    struct Stop {
        bool has_returned = false;
        ~Stop() {
            while (!has_returned) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } stop;
    call();
    stop.has_returned = true;
}

inline nanobind::object call_python(const nanobind::handle& function, const nanobind::handle& argument) {
    PyObject* result = nullptr;
    enter_python([&] { result = PyObject_CallOneArg(function.ptr(), argument.ptr()); });
    if (result == nullptr) throw nanobind::python_error();
    return nanobind::steal(result);
}

/// Throws if Ctrl-C has been pressed. It needs the lock.
inline void check_signals() {
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

/// Other Python threads run for as long as this lives.
class Unlocked {
public:
    Unlocked() : thread_(PyEval_SaveThread()) {}
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { lock(); }

    /// On the thread that made this.
    void check_signals() {
        lock();
        const std::exception_ptr raised =
            PyErr_CheckSignals() != 0 ? std::make_exception_ptr(nanobind::python_error()) : nullptr;
        thread_ = PyEval_SaveThread();
        if (raised) std::rethrow_exception(raised);
    }

private:
    void lock() {
        enter_python([this] { PyEval_RestoreThread(thread_); });
    }

    PyThreadState* thread_;
};

}  // namespace lander::python
