// Threads that share one short job after another. A job may take less time than starting a thread would, so they wait
// between jobs.
#pragma once

#include <functional>
#include <memory>

namespace lander::learning {

class WorkTeam {
public:
    /// For jobs of so many parts. The calling thread is one of `threads`.
    WorkTeam(std::size_t parts, std::size_t threads);
    WorkTeam(const WorkTeam&) = delete;
    WorkTeam& operator=(const WorkTeam&) = delete;
    ~WorkTeam();

    using Job = std::function<void(std::size_t part, bool is_on_calling_thread)>;
    /// Does every part. Once one throws, those that have not begun are skipped, and the exception is thrown from here.
    void run(const Job& job);

private:
    struct Board;
    std::shared_ptr<Board> board_;
};

}  // namespace lander::learning
