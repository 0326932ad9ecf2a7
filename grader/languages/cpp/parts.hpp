// C++ and its optional parts, as Language describes them. Each is defined in its own folder.
#pragma once

#include "engine/language/language.hpp"

namespace grader::cpp {

const Language& language();
const Syntax& syntax_part();
const judge::Harnesses& harnesses_part();
const judge::LuckChecks& luck_part();
const similarity::Reading& reading_part();
std::shared_ptr<const explain::Diagnosis> diagnosis_part(const judge::PreparedExercise& prepared,
                                                         const Notify& notify);

}  // namespace grader::cpp
