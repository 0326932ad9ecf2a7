// Fuzz targets for archives and LMS downloads.
#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/classroom/enrolment.hpp"
#include "course/intake/archive.hpp"
#include "course/intake/testing.hpp"
#include "course/lms/download.hpp"
#include "fuzz/target.hpp"
#include "model/student_grade.hpp"

namespace grader::fuzz {
namespace {

bool stays_inside(std::string_view name) {
    return !name.starts_with('/') && std::ranges::count(split(name, '/'), "..") == 0;
}

void require_sound_delivery(const intake::MatchedFiles& matched, std::size_t exercises) {
    REQUIRE(matched.submissions.size() == exercises);
    for (const Submission& submission : matched.submissions) {
        REQUIRE(submission.problem || !submission.files.empty());
        std::set<std::string> names;
        for (const SourceFile& file : submission.files) {
            REQUIRE(stays_inside(file.name) && names.insert(file.name).second);
            REQUIRE(is_utf8(file.text));
        }
    }
}

const std::vector<AssignedExercise> two_exercises{{"sum", "sum.cpp"}, {"maze", "maze.cpp"}};

void fuzz_archive(std::string_view bytes) {
    intake::ArchiveReader reader(Descriptor::in_memory(bytes), "a.zip",
                                 {.entries = 100, .unpacked = mib(1)});
    while (const std::optional<intake::ArchiveEntry> entry = reader.next()) {
        REQUIRE(is_utf8(entry->name) && (entry->escapes || stays_inside(entry->name)));
        reader.stream([](std::string_view piece) { REQUIRE(!piece.empty()); });
    }
    require_sound_delivery(lms::read_own_work(scratch_file("kim.zip", bytes), two_exercises), 2);
}

std::vector<std::string> sample_archives() {
    const std::vector<intake::PackedFile> files{
        {"./hw/sum.cpp", "int main() {}\n"}, {"hw\\\xc7\xd5.h", "int f();"}, {"up", "", "../x"}};
    return {intake::packed(".zip", files), intake::packed(".zip", files, "compression=store"),
            intake::packed(".tar.gz", files, "!timestamp"), intake::packed(".tar.xz", files),
            intake::packed(".tar", {files[0]}).substr(0, 2048)};
}

const Target archive_target("archive", fuzz_archive, sample_archives());

// One student's files never stop the class, and no two students share a place in the results.
void fuzz_download(std::string_view listing) {
    const lms::Roster roster({{"4021", "Jane Doe", {"4021", "jdoe"}, "123", "Red"},
                              {"4022", "Rick Roe", {"4022", "rroe"}, "124", "Red"}},
                             {"4021", "4022"});
    // Half of all inputs come with a gradebook.
    const lms::Download download(
        scratch_archive(listing), {}, two_exercises,
        classroom::download_settings({}, "", listing.size() % 2 == 0 ? roster : lms::Roster()));
    std::set<std::string> file_names;
    for (std::size_t index = 0; index < download.hand_ins().size(); ++index) {
        const std::string& student = download.hand_ins()[index].student;
        const std::string file = file_name_for(student);
        REQUIRE(!student.empty() && is_utf8(student));
        REQUIRE(!contains(file, "/") && stays_inside(file) && file_names.insert(file).second);
        try {
            require_sound_delivery(download.read(index, two_exercises), 2);
        } catch (const InputError& error) {
            fail(error.what(), __FILE__, __LINE__);
        }
    }
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a seed takes several lines.
const Target download_target(
    "download", fuzz_download,
    {"=== doe_4021_900_sum-1.cpp\n#include \"add.h\"\nint main() {}\n=== doe_4021_901_add-2.h\n"
     "int f();\n=== 김_LATE_4022_902_maze.cpp\nint main() {}\n=== anon_aB3xZ_906_sum.cpp.txt\n",
     "=== Jane Doe_123_assignsubmission_file/sum.cpp\nint main() {}\n"
     "=== Participant_125_assignsubmission_file_maze.cpp\nint main() {}\n"
     "=== Lee_126_assignsubmission_onlinetext/onlinetext.html\n<p>",
     "=== HW_jdoe_attempt_2026-10-05-23-58-01.txt\nName: Jane Doe (jdoe)\n"
     "\tOriginal filename: sum.cpp\n\tFilename: HW_jdoe_attempt_2026-10-05-23-58-01_sum.cpp\n"
     "=== HW_jdoe_attempt_2026-10-05-23-58-01_sum.cpp\nint main() {}\n",
     "=== doe_jane4021_question_777_9001_sum.cpp\n;\n=== roe_rick4022_question_777_9002_sum.cpp\n;",
     "=== 51-7 - Jane Doe - Oct 5, 2026 1158 PM/sum.cpp\n;\n=== index.html\n"
     "=== 52-7 - Rick Roe - Oct 6, 2026 905 AM - sum.cpp\n;",
     "=== submission_1/sum.cpp\n;\n=== submission_metadata.yml\nsubmission_1:\n  :submitters:\n"
     "  - {':name': Jane Doe, ':sid': '4021'}\n  - :email: rroe@example.edu\n"
     "  :created_at: 2026-10-05 14:58:01.123 Z\n",
     "=== class/kim/sum/main.cpp\nextern int a;\nint main() {}\n=== class/kim/sum/a.cpp\nint a;\n"
     "=== class/lee.cpp\nint main() {}\n=== class/README.md\n=== __MACOSX/._lee.cpp\n"});
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace
}  // namespace grader::fuzz
