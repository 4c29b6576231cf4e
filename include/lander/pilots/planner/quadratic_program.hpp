// A small dense quadratic program, solved by the dual active-set method of Goldfarb and Idnani (1983). It is our own
// so that it can reuse its memory from solve to solve, and adds in the same order on every machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace lander::planner {

/// A fixed size lets a Row live on the stack. A plan has one or two variables for each leg.
inline constexpr std::size_t kMostVariables = 64;

/// Entries past the problem's size are zero, so that loops can run in fours. The compiler can vectorise those without
/// changing the order of the additions.
using Row = std::array<double, kMostVariables>;

inline double dot(const Row& a, const Row& b, std::size_t size) {
    std::array<double, 4> sums{};
    for (std::size_t i = 0; i < size; i += 4) {
        sums = {sums[0] + a[i] * b[i], sums[1] + a[i + 1] * b[i + 1], sums[2] + a[i + 2] * b[i + 2],
                sums[3] + a[i + 3] * b[i + 3]};
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

inline void add_scaled(Row& sum, double scale, const Row& term, std::size_t size) {
    if (scale == 0) return;
    for (std::size_t i = 0; i < size; i += 4) {
        const std::array<double, 4> next{sum[i] + scale * term[i], sum[i + 1] + scale * term[i + 1],
                                         sum[i + 2] + scale * term[i + 2], sum[i + 3] + scale * term[i + 3]};
        sum[i] = next[0];
        sum[i + 1] = next[1];
        sum[i + 2] = next[2];
        sum[i + 3] = next[3];
    }
}

inline void set_scaled(Row& result, double scale, const Row& term, std::size_t size) {
    for (std::size_t i = 0; i < size; i += 4) {
        const std::array<double, 4> next{scale * term[i], scale * term[i + 1], scale * term[i + 2],
                                         scale * term[i + 3]};
        result[i] = next[0];
        result[i + 1] = next[1];
        result[i + 2] = next[2];
        result[i + 3] = next[3];
    }
}

inline void clear(Row& row, std::size_t size) {
    std::fill_n(row.begin(), std::min((size + 3) / 4 * 4, kMostVariables), 0.0);
}

/// Minimise ½·x·hessian·x + gradient·x, with lower ≤ x ≤ upper and rows[i]·x + offsets[i] ≥ 0.
struct QuadraticProgram {
    std::size_t size = 0;
    std::vector<Row> hessian;  ///< Positive definite; only the lower triangle is read.
    Row gradient{};
    Row lower{};
    Row upper{};
    std::vector<Row> rows;
    std::vector<double> offsets;
};

class ActiveSetSolver {
public:
    /// False if the constraints contradict each other. The rows that were active last time are tried first.
    bool solve(const QuadraticProgram& program);

    const Row& solution() const { return x_; }

    std::span<const std::size_t> active_rows() const { return active_rows_; }

    /// The least change of the solution that raises each active row by its entry of `rises`, and keeps active bounds.
    Row correction(std::span<const double> rises) const;

private:
    /// Rows come first, then the lower bounds of the free variables, then their upper bounds.
    using Constraint = std::size_t;

    bool solve_for_free(const QuadraticProgram& program);
    bool free_wrongly_pinned(const QuadraticProgram& program);
    bool factorise(const QuadraticProgram& program);
    double slack(const QuadraticProgram& program, Constraint constraint) const;
    bool find_violated(const QuadraticProgram& program, Constraint& worst);
    void project_normal(const QuadraticProgram& program, Constraint constraint);
    bool enforce(const QuadraticProgram& program, Constraint constraint);
    void activate(Constraint constraint, double multiplier);
    void release(std::size_t place);

    std::size_t size_ = 0;
    std::size_t row_count_ = 0;
    Row x_{};
    std::array<bool, kMostVariables> is_pinned_{};
    std::array<bool, kMostVariables> was_inside_{};  ///< Clear of both bounds, in the last solution.
    std::vector<std::size_t> free_;  ///< The variables that are not pinned. Every Row below is over these alone.
    Row normal_{};                   ///< Of the constraint that is being enforced.
    Row projected_{};                ///< The same in the basis.
    Row direction_{};
    Row relief_{};
    std::vector<Row> basis_;     ///< Orthonormal under the Hessian; the first vectors span the active normals.
    std::vector<Row> triangle_;  ///< The active normals in that basis, one to a Row.
    std::vector<Constraint> active_;
    std::vector<Constraint> active_rows_;
    std::vector<double> multipliers_;
    std::vector<char> is_active_;
    std::vector<Constraint> suspects_;
};

}  // namespace lander::planner
