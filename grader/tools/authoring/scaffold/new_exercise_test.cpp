// Tests of making a new exercise.
#include "tools/authoring/scaffold/new_exercise.hpp"

#include <csignal>

#include "base/interrupt.hpp"
#include "spec/testing.hpp"

namespace grader::authoring {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

void write_draft(NewExercise& added, const std::string& settings = "format: 1") {
    write_file(added.exercise_folder() / "exercise.yaml", settings);
    write_file(
        added.testcase_folder() / "cases.yaml",
        "format: 1\ngroups: [{name: a, points: 1, cases: [{name: b, input: 1, expected: 1}]}]");
    added.add_shared_file("testcases/shared.txt", "shared");
}

TEST(NewExercise, ThatDoesNotLoadLeavesNothingAndIsBlamedAtItsPlaceInTheCourse) {
    const ScratchFolder folder;
    const fs::path root = folder.path() / "term" / "course";
    const std::string message = spec::error_from([&] {
        NewExercise added({root}, "sum");
        write_draft(added, "format: 1\nlimts: {}");
        added.commit();
    });
    EXPECT_THAT(message, HasSubstr((root / "exercises/sum/exercise.yaml:2:1").string()));
    EXPECT_THAT(list_folder(folder.path()), IsEmpty());
}

TEST(NewExercise, IsTakenBackWhenItsLastFolderCannotBeMoved) {
    const ScratchFolder folder;
    {
        NewExercise added({folder.path()}, "sum");
        write_draft(added);
        fs::remove(folder.path() / "exercises");
        EXPECT_THROW(added.commit(), Fault);
    }
    EXPECT_THAT(list_folder(folder.path()), IsEmpty());
}

[[noreturn]] void commit_after_ctrl_c(const fs::path& root) {
    std::signal(SIGINT, SIG_DFL);
    catch_interrupts();
    try {
        NewExercise added({root}, "sum");
        write_draft(added);
        std::raise(SIGINT);
        added.commit();
    } catch (const Interrupted&) {
        die_by_interrupt();
    }
    std::_Exit(0);
}

TEST(NewExercise, LeavesNothingAfterCtrlC) {
    const ScratchFolder folder;
    EXPECT_EXIT(commit_after_ctrl_c(folder.path()), testing::KilledBySignal(SIGINT), "");
    EXPECT_THAT(list_folder(folder.path()), IsEmpty());
}

}  // namespace
}  // namespace grader::authoring
