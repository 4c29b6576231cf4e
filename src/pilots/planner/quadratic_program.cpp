// The method starts at the minimum with no constraints. It then picks a broken constraint, and moves to the minimum
// that keeps this one too, along a direction that leaves the *active* ones just met. If an active constraint's
// multiplier falls to zero on the way, that one no longer holds the solution back, and is released. Each round raises
// the cost, so no active set comes twice, and the first point that breaks nothing is the solution.
//
// The work is done in a basis that is orthonormal under the Hessian, where each move is a plain projection. The basis
// is kept turned so that its first vectors span the active constraints' normals, and the rest are the free directions.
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
constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

/// With the Hessian as L·Lᵀ (Cholesky), the rows of L's inverse are the first basis. False if it is not positive
/// definite.
bool ActiveSetSolver::factorise(const QuadraticProgram& program) {
    basis_.assign(size_, Row{});
    triangle_.assign(size_, Row{});
    std::vector<Row>& factor = triangle_;  // borrowed, since no constraint is active yet
    Row inverse_diagonal{};
    for (std::size_t i = 0; i < size_; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            factor[i][j] = (program.hessian[i][j] - dot(factor[i], factor[j], j)) * inverse_diagonal[j];
        }
        const double pivot = program.hessian[i][i] - dot(factor[i], factor[i], i);
        if (!(pivot > 0)) return false;
        inverse_diagonal[i] = 1 / std::sqrt(pivot);
        basis_[i][i] = inverse_diagonal[i];
        for (std::size_t j = 0; j < i; ++j) {
            add_scaled(basis_[i], -factor[i][j] * inverse_diagonal[i], basis_[j], j + 1);
        }
    }
    return true;
}

double ActiveSetSolver::slack(const QuadraticProgram& program, Constraint constraint) const {
    if (constraint < row_count_) return dot(program.rows[constraint], x_, size_) + program.offsets[constraint];
    const std::size_t i = constraint - row_count_;
    return i < size_ ? x_[i] - program.lower[i] : program.upper[i - size_] - x_[i - size_];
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
void ActiveSetSolver::activate(Constraint constraint, const Row& projected, const Row& direction, double multiplier) {
    const std::size_t count = active_.size();
    double squared = 0;
    for (std::size_t i = count; i < size_; ++i) squared += projected[i] * projected[i];
    const double length = std::copysign(std::sqrt(squared), projected[count]);
    Row mirror = direction;
    add_scaled(mirror, length, basis_[count], size_);
    const double scale = -1 / (length * (length + projected[count]));
    add_scaled(basis_[count], scale * (projected[count] + length), mirror, size_);
    for (std::size_t i = count + 1; i < size_; ++i) add_scaled(basis_[i], scale * projected[i], mirror, size_);

    triangle_[count] = projected;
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
    for (std::size_t i = place; i < active_.size(); ++i) triangle_[i] = triangle_[i + 1];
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
        for (std::size_t j = 0; j < size_; ++j) rotate(basis_[i][j], basis_[i + 1][j]);
    }
}

/// A constraint's normal, in the basis.
Row ActiveSetSolver::projected_normal(const QuadraticProgram& program, Constraint constraint) const {
    Row projected{};
    if (constraint < row_count_) {
        for (std::size_t i = 0; i < size_; ++i) projected[i] = dot(basis_[i], program.rows[constraint], size_);
    } else {
        const std::size_t variable = (constraint - row_count_) % size_;
        const double sign = constraint - row_count_ < size_ ? 1 : -1;
        for (std::size_t i = 0; i < size_; ++i) projected[i] = sign * basis_[i][variable];
    }
    return projected;
}

/// Raises a broken constraint's multiplier until it is met, and releases any that block the way. False if it cannot be.
bool ActiveSetSolver::enforce(const QuadraticProgram& program, Constraint constraint) {
    for (double multiplier = 0;;) {
        const std::size_t count = active_.size();
        const Row projected = projected_normal(program, constraint);
        // For each unit of that multiplier, the solution moves by `direction`, the slack rises by `gain`, and the
        // active multipliers fall by `relief`.
        Row direction{};
        double gain = 0;
        for (std::size_t i = count; i < size_; ++i) {
            add_scaled(direction, projected[i], basis_[i], size_);
            gain += projected[i] * projected[i];
        }
        Row relief = projected;
        for (std::size_t i = count; i-- > 0;) {
            relief[i] /= triangle_[i][i];
            for (std::size_t j = 0; j < i; ++j) relief[j] -= relief[i] * triangle_[i][j];
        }

        const bool can_move = gain > kDependent * dot(projected, projected, size_);
        double step = can_move ? -slack(program, constraint) / gain : kNever;
        std::size_t blocking = count;
        for (std::size_t i = 0; i < count; ++i) {
            if (relief[i] > 0 && multipliers_[i] < step * relief[i]) {
                step = multipliers_[i] / relief[i];
                blocking = i;
            }
        }
        if (!(step < kNever)) return false;
        if (can_move) add_scaled(x_, step, direction, size_);
        for (std::size_t i = 0; i < count; ++i) multipliers_[i] -= step * relief[i];
        multiplier += step;
        if (blocking == count) {
            activate(constraint, projected, direction, multiplier);
            return true;
        }
        release(blocking);
    }
}

bool ActiveSetSolver::solve(const QuadraticProgram& program) {
    std::swap(suspects_, active_rows_);
    active_rows_.clear();
    std::erase_if(suspects_, [&](Constraint row) { return row >= program.rows.size(); });
    size_ = program.size;
    row_count_ = program.rows.size();
    active_.clear();
    multipliers_.clear();
    is_active_.assign(row_count_ + 2 * size_, 0);
    if (!factorise(program)) return false;

    x_ = {};
    for (const Row& vector : basis_) add_scaled(x_, -dot(vector, program.gradient, size_), vector, size_);
    for (std::size_t round = 0; round < kMostRoundsPerVariable * size_; ++round) {
        Constraint worst = 0;
        if (!find_violated(program, worst)) {
            std::ranges::copy_if(active_, std::back_inserter(active_rows_),
                                 [&](Constraint c) { return c < row_count_; });
            return true;
        }
        if (!enforce(program, worst)) return false;
    }
    return false;
}

Row ActiveSetSolver::correction(std::span<const double> rises) const {
    Row amounts{};
    Row change{};
    for (std::size_t i = 0; i < active_.size(); ++i) {
        double rise = active_[i] < row_count_ ? rises[active_[i]] : 0;
        for (std::size_t j = 0; j < i; ++j) rise -= triangle_[i][j] * amounts[j];
        amounts[i] = rise / triangle_[i][i];
        add_scaled(change, amounts[i], basis_[i], size_);
    }
    return change;
}

}  // namespace lander::planner
