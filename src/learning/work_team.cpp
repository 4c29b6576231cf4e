// The caller waits for parts and never for threads, and nothing is locked. So after a fork, which leaves the other
// threads behind, it simply does every part itself.
#include "learning/work_team.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace lander::learning {
namespace {

/// It stays awake for a moment first, since waking takes a tenth as long as a whole job may.
void wait_for_change(const std::atomic<unsigned>& value, unsigned old) {
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (value == old && std::chrono::steady_clock::now() < give_up) std::this_thread::yield();
    value.wait(old);
}

}  // namespace

struct WorkTeam::Board {
    /// A thread takes the same parts each time, which keeps them in its cache, and then helps the others.
    struct alignas(64) Share {
        std::size_t first = 0;
        std::size_t end = 0;
        std::atomic<std::size_t> next = 0;
    };

    explicit Board(std::size_t threads) : shares(threads) {}

    void work(std::size_t thread) {
        for (std::size_t i = 0; i < shares.size(); ++i) {
            Share& share = shares[(thread + i) % shares.size()];
            for (std::size_t part = share.next++; part < share.end; part = share.next++) {
                do_part(part, thread == 0);
                if (--parts_left > 0) continue;
                ++jobs_done;
                jobs_done.notify_one();
            }
        }
    }

    void do_part(std::size_t part, bool is_on_calling_thread) {
        try {
            if (!has_failed) (*job)(part, is_on_calling_thread);
        } catch (...) {
            if (!has_failed.exchange(true)) failure = std::current_exception();
        }
    }

    void serve(std::size_t thread) {
        for (unsigned seen = 0; !is_closed;) {
            wait_for_change(calls, seen);
            seen = calls;
            work(thread);
        }
    }

    void call_helpers() {
        ++calls;
        calls.notify_all();
    }

    std::vector<Share> shares;
    const Job* job = nullptr;
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    std::atomic<bool> is_closed = false;
    std::atomic<unsigned> calls = 0;
    alignas(64) std::atomic<std::size_t> parts_left = 0;
    std::atomic<unsigned> jobs_done = 0;
};

WorkTeam::WorkTeam(std::size_t parts, std::size_t threads)
    : board_(std::make_shared<Board>(std::clamp<std::size_t>(threads, 1, parts))) {
    const std::size_t count = board_->shares.size();
    for (std::size_t thread = 0; thread < count; ++thread) {
        Board::Share& share = board_->shares[thread];
        share.first = parts * thread / count;
        share.next = share.end = parts * (thread + 1) / count;
    }
    try {
        for (std::size_t thread = 1; thread < count; ++thread) std::thread(&Board::serve, board_, thread).detach();
    } catch (const std::system_error&) {
        // The system allows no more, so those that did start share the work.
    }
}

WorkTeam::~WorkTeam() {
    board_->is_closed = true;
    board_->call_helpers();
}

void WorkTeam::run(const Job& job) {
    Board& board = *board_;
    const unsigned done_before = board.jobs_done;
    board.job = &job;
    board.has_failed = false;
    board.parts_left = board.shares.back().end;
    for (Board::Share& share : board.shares) share.next = share.first;
    board.call_helpers();
    board.work(0);
    wait_for_change(board.jobs_done, done_before);
    if (board.failure) std::rethrow_exception(std::exchange(board.failure, nullptr));
}

}  // namespace lander::learning
