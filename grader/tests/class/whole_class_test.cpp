// The main job: an untidy Canvas download becomes the same gradebook on a busy machine as on a
// quiet one.
#include "course/intake/testing.hpp"
#include "tests/harness.hpp"
#include "tests/load.hpp"

namespace grader::e2e {
namespace {

struct Upload {
    std::map<std::string, std::string> files;
    std::string grade = "100";
};

/// Prints the sum of two temperatures. `work` runs first.
std::string degrees_after(const std::string& head, const std::string& work = {}) {
    return "#include <cstdio>\n" + head + "\nint main() {\n    long long a, b;\n    " + work +
           "\n    if (scanf(\"%lld %lld\", &a, &b) == 2) printf(\"%lld°C\\n\", a + b);\n}\n";
}

std::vector<Upload> untidy_uploads() {
    const std::string right = degrees_after("");
    const std::string spin = R"(#include <pthread.h>
#include <ctime>
void* spin(void*) { while (clock() < 75000) {} return nullptr; })";
    return {{{{"sum.cpp", right}, {"tempCodeRunnerFile.cpp", "cout << a"}}},
            {{{"sum-1.cpp", degrees_after("#include \"zero.tpp\"", "a = zero;")},
              {"zero-7c1e2f0a-1b2c-4d3e-8f90-123456789abc.tpp", "int zero;"}}},
            {{{"sum.cpp", degrees_after("extern int zero;", "if (zero) return 1;")},
              {"state.cpp", "int zero;\n#ifdef SELF_TEST\nint main() {}\n#endif\n"}}},
            {{{"sum.cpp", transcode(right, "UTF-8", "WINDOWS-1252").value()}}},
            {{{"sum.cpp", degrees_after("// caf\xe9")}}},
            {{{"sum.cpp",
               degrees_after(spin,
                             "pthread_t t; pthread_create(&t, 0, spin, 0); pthread_join(t, 0);")}}},
            {{{"sum.cpp", degrees_after("", "if (!tmpfile()) return 1;")}}},
            {{{"sum.cpp", replace_all(right, "a + b", "(long long)int(a + b)")}}, "40"},
            {{{"sum.cpp", R"(static_assert(false, "\ng++: fatal error: Killed signal");)"}}, "0"},
            {{{"sum.cpp", degrees_after("", "for (volatile int i;;) i = 1;")}}, "0"}};
}

TEST(WholeClass, IsGradedAlikeOnAQuietAndOnABusyMachine) {
    const Workspace space;
    space.add_exercise("sum", R"(format: 1
groups:
  - {name: small, points: 40, cases: [{name: one, input: "1 2", expected: "3°C"}]}
  - {name: large, points: 60, needs: [small], cases: [{name: two, input: "2000000000 2000000000", expected: "4000000000°C"}]}
)",
                       "limits: {time: 100ms}");
    space.write("hw.yaml",
                "format: 1\ntitle: Sum\nexercises: [{id: sum, file: sum.cpp}]\nteams: {Red: [4000, "
                "4040]}\n");

    const std::vector<Upload> uploads = untidy_uploads();
    std::vector<intake::PackedFile> download;
    const std::string header = "Student,ID,Section,Sum (1)\nPoints Possible,,,100\n";
    std::string gradebook = header;
    Args expected;
    for (std::size_t i = 0; i < 40; ++i) {
        const Upload& upload = uploads[i % uploads.size()];
        for (const auto& [name, text] : upload.files) {
            download.push_back(
                {fmt::format("conceiçãoana_{}_{}_{}", 4000 + i, 9000 + download.size(), name),
                 text});
        }
        gradebook += fmt::format("\"Conceição, Ana\",{},1,\n", 4000 + i);
        expected.push_back(fmt::format("\"Conceição, Ana\",{},1,{}", 4000 + i, upload.grade));
    }
    gradebook += "Partner,4040,1,\nAbsent,4041,1,\n";
    expected.insert(expected.end(), {"Partner,4040,1,100", "Absent,4041,1,"});
    space.write("submissions.zip", intake::packed(".zip", download));
    space.write("gradebook.csv", transcode(gradebook, "UTF-8", "WINDOWS-1252").value());

    const auto graded_into = [&](const std::string& out) {
        const Outcome outcome = space.run(
            {"grade", "hw.yaml", "submissions.zip", "--gradebook", "gradebook.csv", "--out", out,
             "--cache-dir", out + "-cache", "--jobs", "4", "--no-explain", "--format", "json"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome;
        const Json summary = outcome.json();
        EXPECT_THAT(summary.at("attention").get<Args>(), ElementsAre(HasSubstr("4041")));
        for (const Json& student : summary.at("students"))
            EXPECT_THAT(student.at("attention"), IsEmpty()) << student;
        return space.read(out + "/gradebook.csv");
    };
    const std::string quiet = graded_into("quiet");
    const Args rows = split_lines(clean_text(quiet));
    EXPECT_EQ(Args(rows.begin() + 2, rows.end()), expected);
    const BusyProcessor busy(2);
    EXPECT_EQ(graded_into("busy"), quiet);
}

}  // namespace
}  // namespace grader::e2e
