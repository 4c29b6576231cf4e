// What is the same on every system. posix/ and windows/ have the rest.
#include "io/base/system.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <chrono>

namespace lander {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<bool> interrupt_seen = false;

}  // namespace

void note_interrupt(int /*signal*/) {
    interrupt_seen = true;
}

bool interrupted() {
    return interrupt_seen;
}

std::string iso_time(std::time_t time) {
    namespace chrono = std::chrono;
    const chrono::sys_seconds moment{chrono::seconds(time)};
    const chrono::sys_days day = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss clock(moment - day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::size_t write_all(const Descriptor& file, std::string_view bytes, std::error_code& failure) {
    failure.clear();
    std::size_t done = 0;
    while (done < bytes.size() && !failure) {
        const std::ptrdiff_t count = write_some(file, bytes.substr(done));
        if (count >= 0) {
            done += static_cast<std::size_t>(count);
        } else if (errno != EINTR) {
            failure.assign(errno, std::generic_category());
        }
    }
    return done;
}

}  // namespace lander
