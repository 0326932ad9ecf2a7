#include "sandbox/file_rules.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "base/errors.hpp"

namespace grader::sandbox {
namespace {

using Access = std::uint64_t;

// Older headers stop before these.
constexpr Access access_refer = 1U << 13U;     // ABI 2
constexpr Access access_truncate = 1U << 14U;  // ABI 3

constexpr Access access_read = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Access access_write = LANDLOCK_ACCESS_FS_WRITE_FILE | access_truncate;
constexpr Access access_of_files =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE | access_write;

Access access_known_to_kernel() {
    const long abi =
        syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return (access_refer - 1) | (abi >= 2 ? access_refer : 0) | (abi >= 3 ? access_truncate : 0);
}

void allow_path(const Descriptor& rules, const char* path, Access access) {
    const Descriptor target(open(path, O_PATH | O_CLOEXEC));
    if (!target) return;  // Not every system has every library folder.
    landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = target.get()};
    const auto add = [&] {
        return syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    };
    if (add() == 0) return;
    rule.allowed_access = access & access_of_files;  // A file refuses the rights of folders.
    if (errno != EINVAL || add() != 0) throw_errno(std::string("allow access to ") + path);
}

}  // namespace

bool file_rules_cover_truncate() {
    return (access_known_to_kernel() & access_truncate) != 0;
}

Descriptor make_file_rules(const Command& command) {
    const Access known = access_known_to_kernel();
    const landlock_ruleset_attr handled{.handled_access_fs = known};
    Descriptor rules(
        static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    if (!rules) throw_errno("use Landlock");

    for (const auto& path : command.readable) {
        allow_path(rules, path.c_str(), access_read | LANDLOCK_ACCESS_FS_EXECUTE);
    }
    allow_path(rules, command.folder.c_str(),
               known & (access_read | access_write | LANDLOCK_ACCESS_FS_MAKE_REG |
                        LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                        LANDLOCK_ACCESS_FS_REMOVE_DIR | access_refer));
    allow_path(rules, "/dev/null", known & (LANDLOCK_ACCESS_FS_READ_FILE | access_write));
    if (command.role != Role::toolchain) {
        allow_path(rules, "/dev/urandom", LANDLOCK_ACCESS_FS_READ_FILE);
    }
    if (command.role == Role::sanitized) allow_path(rules, "/proc/self", access_read);
    return rules;
}

void enforce_file_rules(const Descriptor& rules) {
    if (syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0) throw_errno("enforce Landlock");
}

}  // namespace grader::sandbox
