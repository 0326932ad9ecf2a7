// Results from an earlier grading, and whether they still hold.
#pragma once

#include "engine/judge/prepared_exercise.hpp"

namespace grader::pipeline {

/// Safe to use from many threads, for different students.
class ResultStore {
public:
    virtual ~ResultStore() = default;

    virtual std::optional<Result> stored_result(const std::string& student,
                                                const std::string& exercise) const = 0;
    virtual void put_result(const Result& result) const = 0;
};

/// Completes "because ...". Absent if nothing that `stored` depends on has changed.
std::optional<std::string> reason_to_grade_again(const Result& stored, const Submission& submission,
                                                 const judge::PreparedExercise& prepared,
                                                 bool wants_explanation);

}  // namespace grader::pipeline
