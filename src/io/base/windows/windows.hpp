// The Windows API, without its macros for min and max.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <windows.h>

#include <memory>
#include <system_error>

namespace lander {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using WindowsHandle = std::unique_ptr<void, CloseWindowsHandle>;

/// Empty for either of the values by which a call says that it failed.
inline WindowsHandle owned_handle(HANDLE handle) {
    return WindowsHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code last_windows_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace lander
