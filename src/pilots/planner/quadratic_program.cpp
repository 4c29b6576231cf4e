// The method starts at the minimum with no constraints. It then picks a broken constraint, and moves to the minimum
// that keeps this one too, along a direction that leaves the *active* ones just met. If an active constraint's
// multiplier falls to zero on the way, that one no longer holds the solution back, and is released. Each round raises
// the cost, so no active set comes twice, and the first point that breaks nothing is the solution.
//
// The work is done in a basis that is orthonormal under the Hessian, where each move is a plain projection. The basis
// is kept turned so that its first vectors span the active constraints' normals, and the rest are the free directions.
//
// The work grows with the cube of the number of variables, and in a search most of those that sit on a bound stay
// there. So they are *pinned* and left out. If the multiplier of one then says that it would move, it is freed, and the
// program is solved again.
#include "lander/pilots/planner/quadratic_program.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

namespace lander::planner {
namespace {

// A slack over this counts as met. Zero would have the method chase its own rounding errors.
constexpr double kSatisfied = -1e-10;
// A normal lies among the active ones if less than this share of its squared length is outside them.
constexpr double kDependent = 1e-20;
// Rounding can make the method cycle, which in exact arithmetic it cannot. This limit is only there to end that.
constexpr std::size_t kMostRoundsPerVariable = 20;
constexpr double kOnBound = 1e-11;
constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

/// With the Hessian as L·Lᵀ (Cholesky), the rows of L's inverse are the first basis. False if it is not positive
/// definite.
bool ActiveSetSolver::factorise(const QuadraticProgram& program) {
    const std::size_t count = free_.size();
    basis_.resize(std::max(basis_.size(), count));
    triangle_.resize(basis_.size());
    std::vector<Row>& factor = triangle_;  // borrowed, since no constraint is active yet
    for (std::size_t i = 0; i < count; ++i) {
        const Row& hessian = program.hessian[free_[i]];
        clear(basis_[i], count);
        // The factor's row i is the inverse of the rows above it, applied to the Hessian's.
        clear(normal_, count);
        for (std::size_t j = 0; j < i; ++j) normal_[j] = hessian[free_[j]];
        double pivot = hessian[free_[i]];
        for (std::size_t j = 0; j < i; ++j) {
            factor[i][j] = dot(basis_[j], normal_, j + 1);
            pivot -= factor[i][j] * factor[i][j];
        }
        if (!(pivot > 0)) return false;
        const double inverse = 1 / std::sqrt(pivot);
        for (std::size_t j = 0; j < i; ++j) add_scaled(basis_[i], -factor[i][j] * inverse, basis_[j], j + 1);
        basis_[i][i] = inverse;
    }
    return true;
}

double ActiveSetSolver::slack(const QuadraticProgram& program, Constraint constraint) const {
    if (constraint < row_count_) return dot(program.rows[constraint], x_, size_) + program.offsets[constraint];
    const std::size_t place = constraint - row_count_;
    const std::size_t i = free_[place < free_.size() ? place : place - free_.size()];
    return place < free_.size() ? x_[i] - program.lower[i] : program.upper[i] - x_[i];
}

/// Most rows never matter, so all of them are looked at only when the bounds and the suspects hold. A suspect is a row
/// that was active in the last solve, or has been broken in this one.
bool ActiveSetSolver::find_violated(const QuadraticProgram& program, Constraint& worst) {
    double least = kSatisfied;
    const auto violates = [&](Constraint constraint) {
        const double value = is_active_[constraint] != 0 ? 0 : slack(program, constraint);
        if (value < least) {
            least = value;
            worst = constraint;
        }
        return value < kSatisfied;
    };
    for (Constraint bound = row_count_; bound < is_active_.size(); ++bound) violates(bound);
    if (least < kSatisfied) return true;
    for (const Constraint suspect : suspects_) violates(suspect);
    if (least < kSatisfied) return true;
    for (Constraint row = 0; row < row_count_; ++row) {
        if (violates(row)) suspects_.push_back(row);
    }
    return least < kSatisfied;
}

/// A Householder reflection of the free part of the basis puts the new normal on its first vector.
void ActiveSetSolver::activate(Constraint constraint, double multiplier) {
    const std::size_t count = active_.size();
    const std::size_t size = free_.size();
    double squared = 0;
    for (std::size_t i = count; i < size; ++i) squared += projected_[i] * projected_[i];
    const double length = std::copysign(std::sqrt(squared), projected_[count]);
    Row& mirror = direction_;
    add_scaled(mirror, length, basis_[count], size);
    const double scale = -1 / (length * (length + projected_[count]));
    add_scaled(basis_[count], scale * (projected_[count] + length), mirror, size);
    for (std::size_t i = count + 1; i < size; ++i) add_scaled(basis_[i], scale * projected_[i], mirror, size);

    set_scaled(triangle_[count], 1, projected_, count);
    triangle_[count][count] = -length;
    active_.push_back(constraint);
    multipliers_.push_back(multiplier);
    is_active_[constraint] = 1;
}

/// Taking a normal out leaves each later one with an entry beyond the diagonal. Givens rotations clear those.
void ActiveSetSolver::release(std::size_t place) {
    is_active_[active_[place]] = 0;
    active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(place));
    multipliers_.erase(multipliers_.begin() + static_cast<std::ptrdiff_t>(place));
    for (std::size_t i = place; i < active_.size(); ++i) set_scaled(triangle_[i], 1, triangle_[i + 1], i + 2);
    for (std::size_t i = place; i < active_.size(); ++i) {
        const double length = std::sqrt(triangle_[i][i] * triangle_[i][i] + triangle_[i][i + 1] * triangle_[i][i + 1]);
        const double cosine = triangle_[i][i] / length;
        const double sine = triangle_[i][i + 1] / length;
        const auto rotate = [&](double& a, double& b) {
            const double first = cosine * a + sine * b;
            b = cosine * b - sine * a;
            a = first;
        };
        for (std::size_t j = i; j < active_.size(); ++j) rotate(triangle_[j][i], triangle_[j][i + 1]);
        for (std::size_t j = 0; j < free_.size(); ++j) rotate(basis_[i][j], basis_[i + 1][j]);
    }
}

void ActiveSetSolver::project_normal(const QuadraticProgram& program, Constraint constraint) {
    const std::size_t size = free_.size();
    if (constraint < row_count_) {
        for (std::size_t i = 0; i < size; ++i) normal_[i] = program.rows[constraint][free_[i]];
        for (std::size_t i = 0; i < size; ++i) projected_[i] = dot(basis_[i], normal_, size);
    } else {
        const bool is_lower = constraint - row_count_ < size;
        const std::size_t place = constraint - row_count_ - (is_lower ? 0 : size);
        for (std::size_t i = 0; i < size; ++i) projected_[i] = is_lower ? basis_[i][place] : -basis_[i][place];
    }
}

/// Raises a broken constraint's multiplier until it is met, and releases any that block the way. False if it cannot be.
bool ActiveSetSolver::enforce(const QuadraticProgram& program, Constraint constraint) {
    const std::size_t size = free_.size();
    for (double multiplier = 0;;) {
        const std::size_t count = active_.size();
        project_normal(program, constraint);
        // For each unit of that multiplier, the solution moves by the direction, the slack rises by `gain`, and the
        // active multipliers fall by the relief.
        clear(direction_, size);
        double gain = 0;
        for (std::size_t i = count; i < size; ++i) {
            add_scaled(direction_, projected_[i], basis_[i], size);
            gain += projected_[i] * projected_[i];
        }
        double squared_length = gain;
        set_scaled(relief_, 1, projected_, count);
        for (std::size_t i = count; i-- > 0;) {
            squared_length += projected_[i] * projected_[i];
            const double relief = relief_[i] /= triangle_[i][i];
            for (std::size_t j = 0; j < i; ++j) relief_[j] -= relief * triangle_[i][j];
        }

        const bool can_move = gain > kDependent * squared_length;
        double step = can_move ? -slack(program, constraint) / gain : kNever;
        std::size_t blocking = count;
        for (std::size_t i = 0; i < count; ++i) {
            if (relief_[i] > 0 && multipliers_[i] < step * relief_[i]) {
                step = multipliers_[i] / relief_[i];
                blocking = i;
            }
        }
        if (!(step < kNever)) return false;
        for (std::size_t i = 0; can_move && i < size; ++i) x_[free_[i]] += step * direction_[i];
        for (std::size_t i = 0; i < count; ++i) multipliers_[i] -= step * relief_[i];
        multiplier += step;
        if (blocking == count) {
            activate(constraint, multiplier);
            return true;
        }
        release(blocking);
    }
}

bool ActiveSetSolver::solve_for_free(const QuadraticProgram& program) {
    free_.clear();
    for (std::size_t i = 0; i < size_; ++i) {
        if (!is_pinned_[i]) free_.push_back(i);
    }
    const std::size_t size = free_.size();
    active_.clear();
    multipliers_.clear();
    is_active_.assign(row_count_ + 2 * size, 0);
    if (!factorise(program)) return false;

    for (std::size_t i = 0; i < size; ++i) normal_[i] = program.gradient[free_[i]];
    clear(direction_, size);
    for (std::size_t i = 0; i < size; ++i) add_scaled(direction_, -dot(basis_[i], normal_, i + 1), basis_[i], i + 1);
    x_ = {};
    for (std::size_t i = 0; i < size; ++i) x_[free_[i]] = direction_[i];
    for (std::size_t round = 0; round <= kMostRoundsPerVariable * size; ++round) {
        Constraint worst = 0;
        if (!find_violated(program, worst)) return true;
        if (!enforce(program, worst)) return false;
    }
    return false;
}

/// A pinned variable's multiplier is what the active rows leave of the cost's gradient. True if any was freed.
bool ActiveSetSolver::free_wrongly_pinned(const QuadraticProgram& program) {
    bool has_freed = false;
    for (std::size_t i = 0; i < size_; ++i) {
        if (!is_pinned_[i]) continue;
        double multiplier = program.gradient[i];
        for (const std::size_t j : free_) multiplier += program.hessian[std::max(i, j)][std::min(i, j)] * x_[j];
        for (std::size_t k = 0; k < active_.size(); ++k) {
            if (active_[k] < row_count_) multiplier -= multipliers_[k] * program.rows[active_[k]][i];
        }
        is_pinned_[i] = multiplier > 0 ? program.lower[i] > -kOnBound : program.upper[i] < kOnBound;
        has_freed = has_freed || !is_pinned_[i];
    }
    return has_freed;
}

bool ActiveSetSolver::solve(const QuadraticProgram& program) {
    std::swap(suspects_, active_rows_);
    active_rows_.clear();
    std::erase_if(suspects_, [&](Constraint row) { return row >= program.rows.size(); });
    size_ = program.size;
    row_count_ = program.rows.size();
    for (std::size_t i = 0; i < size_; ++i) {
        is_pinned_[i] = !was_inside_[i] && program.lower[i] < kOnBound && program.upper[i] > -kOnBound &&
                        (program.lower[i] > -kOnBound || program.upper[i] < kOnBound);
    }
    for (;;) {
        if (solve_for_free(program)) {
            if (!free_wrongly_pinned(program)) break;
        } else if (free_.size() < size_) {
            is_pinned_ = {};
        } else {
            return false;
        }
    }
    for (std::size_t i = 0; i < size_; ++i)
        was_inside_[i] = x_[i] > program.lower[i] + kOnBound && x_[i] < program.upper[i] - kOnBound;
    std::ranges::copy_if(active_, std::back_inserter(active_rows_), [&](Constraint c) { return c < row_count_; });
    return true;
}

Row ActiveSetSolver::correction(std::span<const double> rises) const {
    Row amounts;
    Row free_change;
    clear(free_change, free_.size());
    for (std::size_t i = 0; i < active_.size(); ++i) {
        double rise = active_[i] < row_count_ ? rises[active_[i]] : 0;
        for (std::size_t j = 0; j < i; ++j) rise -= triangle_[i][j] * amounts[j];
        amounts[i] = rise / triangle_[i][i];
        add_scaled(free_change, amounts[i], basis_[i], free_.size());
    }
    Row change{};
    for (std::size_t i = 0; i < free_.size(); ++i) change[free_[i]] = free_change[i];
    return change;
}

}  // namespace lander::planner
