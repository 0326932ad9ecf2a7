// The messages between the grader and a supervisor, over a packet socket. Both ends are the same
// binary, so values travel as their bytes.
#pragma once

#include <optional>
#include <string>

#include "sandbox/command.hpp"

namespace grader::sandbox {

/// The means of confinement in use.
struct Mechanisms {
    bool landlock = false;
    bool jail = false;  // chroot to the grandparent of the working folder.
    bool seccomp = false;
    bool drop_uid = false;
};

/// `nobody` on Debian and Ubuntu.
constexpr unsigned unprivileged_id = 65534;

/// With no arguments, it asks whether the mechanisms work: the run exits 0 if they do.
struct Request {
    Command command;
    Mechanisms mechanisms;
    std::optional<Interactor> interactor;
};

/// A request with the files that it came with.
struct Job {
    Request request;
    Descriptor input;
    Descriptor output;
};

struct Reply {
    Usage usage;
    std::string log;
    std::string setup_error;  // Not empty: the program never started, by our fault.
    Usage interactor_usage;
    std::string interactor_log;
};

void send_job(int socket, const Request& request, const Descriptor& input,
              const Descriptor& output);
void send_reply(int socket, const Reply& reply);

/// Nullopt when the other end has gone.
std::optional<Job> receive_job(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace grader::sandbox
