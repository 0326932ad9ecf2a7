#include "sandbox/child_process.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/errors.hpp"
#include "sandbox/child.hpp"

namespace grader::sandbox {
namespace {

constexpr std::size_t half_of_log = kib(32).count;

}  // namespace

Pipe::Pipe(OwnEnd own) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("make a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
    fchmod(writer.get(), 0666);  // So that a program under another uid can open /dev/stderr.
    fcntl((own == OwnEnd::reader ? reader : writer).get(), F_SETFL, O_NONBLOCK);
}

bool LogReader::pull() {
    std::array<char, 16384> block{};
    const ssize_t count = read(descriptor(), block.data(), block.size());
    if (count <= 0) return false;
    text_.append(block.data(), static_cast<std::size_t>(count));
    if (text_.size() > 2 * half_of_log) {
        text_.erase(half_of_log, text_.size() - 2 * half_of_log);
        cut_ = true;
    }
    return true;
}

std::string LogReader::finish() {
    // Bounded, since without seccomp a process can outlive the run and keep writing.
    for (int reads = 0; reads < 64 && pull();) ++reads;
    if (cut_) text_.insert(half_of_log, "\n[...]\n");
    return std::move(text_);
}

ChildProcess::ChildProcess(const Job& job, CallFilter* filter)
    : disk_(job.request),
      monitor_(start_child(job, filter, {log_.writing_end(), setup_errors_.writing_end()}), job,
               disk_) {}

ChildProcess::~ChildProcess() {
    if (!is_finished_) monitor_.reap(Ending::stopped);
}

Reply ChildProcess::finish(std::optional<Ending> broken) {
    is_finished_ = true;
    const Usage usage = monitor_.reap(broken);
    return {usage, log_.finish(), setup_errors_.finish()};
}

}  // namespace grader::sandbox
