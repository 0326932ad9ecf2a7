#include "languages/cpp/python.hpp"

#include "base/text.hpp"

namespace grader::cpp {

Interpreter find_python(const Toolchain& toolchain) {
    const std::string python = "/usr/bin/python3";
    if (!fs::exists(python))
        throw Fault(FaultKind::checker,
                    "the exercise's checker or interactor needs " + python + "; install python3");
    Interpreter found{{python, "-I", "-S", "-B", "-X", "utf8"}, {python}};
    sandbox::Sandbox& sandbox = toolchain.sandbox_with_compiler();
    for (const std::vector<std::string>& question :
         {std::vector<std::string>{python, "-I", "-c",
                                   "import sysconfig; print(sysconfig.get_path('stdlib'))"},
          {"/usr/bin/ldd", python}}) {
        for (const std::string& word :
             split_words(sandbox.run_trusted(question).output.read_all())) {
            if (word.starts_with('/')) found.readable.emplace_back(word);
        }
    }
    sandbox.add_to_jail(found.readable);
    return found;
}

}  // namespace grader::cpp
