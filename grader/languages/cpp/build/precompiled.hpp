// Precompiled headers: parsing the standard library is most of the time that grading takes.
// They hold #include lines, and the templates that those headers use (assets/instantiate.cpp).
#pragma once

#include <future>

#include "engine/language/build.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"
#include "sandbox/sandbox.hpp"
#include "store/cache.hpp"

namespace grader::cpp {

class Toolchain;

/// The file to give to -include, in the folder that holds it.
constexpr const char* precompiled_name = "grader-headers.h";

struct PrecompiledHeader {
    Flags flags;
    HeaderSet headers;
    std::unique_ptr<sandbox::Folder> folder;
};

/// The leading includes of each unit that is about to be compiled, by its flags.
using ComingCompiles = std::map<Flags, std::vector<HeaderSet>>;

/// Safe to use from many threads. Whatever goes wrong here only means that there is no header.
class PrecompiledHeaders {
public:
    explicit PrecompiledHeaders(Toolchain& toolchain) : toolchain_(toolchain) {}

    /// `coming` is called at the next compile, if there is one, and what pays is built from then
    /// on.
    void expect(std::function<ComingCompiles()> coming);

    /// The best one for a file, or null. With no compiles planned for these flags, one is built
    /// when the same includes come again: for a single compile it would double the time. Prompt
    /// work never waits for that.
    std::shared_ptr<const PrecompiledHeader> find(const Flags& flags, const HeaderSet& includes);

    /// For a site, which cannot tell what will come: builds these, and the usual ones.
    void warm_up(const Flags& flags, const std::vector<HeaderSet>& likely);

    /// For one that failed where a plain compile succeeded.
    void discard(const PrecompiledHeader& header);

private:
    struct Slot {
        std::mutex mutex;
        std::shared_ptr<const PrecompiledHeader> header;
        std::chrono::steady_clock::time_point
            next_try;  // To build it, so that a failure costs little.
    };

    const store::Cache& cache() const;
    Digest key_of(const std::string& kind, const Flags& flags, const HeaderSet& headers) const;
    void start_building_for(const ComingCompiles& coming);
    bool has_come_often(const Flags& flags, const HeaderSet& includes) const;
    std::vector<HeaderSet> offers(const Flags& flags) const;
    void set_offered(const Flags& flags, const HeaderSet& headers, bool is_offered);
    Slot& slot_of(const Flags& flags, const HeaderSet& headers);
    void build_in_background(const Flags& flags, const HeaderSet& headers);
    std::shared_ptr<const PrecompiledHeader> load(const Flags& flags, const HeaderSet& headers,
                                                  bool may_build);
    std::optional<store::Blob> plugin() const;
    std::optional<fs::path> build(const Digest& key, const Flags& flags, const std::string& text,
                                  const std::optional<store::Blob>& plugin) const;
    std::unique_ptr<sandbox::Folder> stage(const Flags& flags, const HeaderSet& headers,
                                           bool may_build) const;

    Toolchain& toolchain_;
    std::mutex planning_;  // For the next three, and for `building_`.
    std::function<ComingCompiles()> coming_;
    std::map<Flags, std::vector<HeaderSet>> planned_;
    /// One check may make three builds of a file, and should wait for no more than one header.
    std::chrono::steady_clock::time_point next_for_one_;
    std::mutex offering_;  // For changing the cache's list of them.
    Memo<std::unique_ptr<Slot>> slots_;
    std::future<void> building_;  // Last, since it uses the rest.
};

}  // namespace grader::cpp
