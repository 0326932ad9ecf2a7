// The entry point of lib/grader/site, which serves pages. bin/grader checks the command line, and
// then becomes this program.
//
// It stands apart since an HTTP library brings OpenSSL and Brotli. Linked into the grader, they
// would be in every handout, and take Classroom 50's bundle over its size limit.
#include "apps/site/review_server.hpp"
#include "base/entry.hpp"
#include "base/errors.hpp"

int main(int argc, char** argv) {
    using namespace grader;
    const std::vector<std::string> words(argv + 1, argv + argc);
    return run_as_main([&] {
        if (words.size() != 3 || words[0] != "review")
            throw InputError({}, "this program is a part of the grader", "Run `grader review`.");
        site::serve_marking(words[1], std::stoi(words[2]));
        return 0;
    });
}
