#include "sandbox/conversation.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sandbox/activity.hpp"
#include "sandbox/relay.hpp"

namespace grader::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

// One that was waiting for the program wakes as soon as its input ends.
constexpr std::chrono::milliseconds time_to_wake(200);

// One that works on without exiting may be on a timer of its own.
constexpr std::chrono::seconds time_to_exit(1);

// The interactor has to answer all that the program writes, so a long run must not be its fault.
constexpr int interactor_time_per_program_time = 10;

// A side may be seen blocked just as the other's bytes are on their way.
constexpr int looks_until_stalled = 3;

class Side {
public:
    Side(Request request, CallFilter* filter, Relay& heard, Relay& said)
        : job_{std::move(request), heard.take_listeners_end(), said.take_speakers_end()},
          process_(job_, filter),
          heard_(heard),
          said_(said) {
        job_.output = {};
    }

    const std::optional<Reply>& reply() const { return reply_; }
    bool is_running() const { return !reply_; }
    RunMonitor& monitor() { return process_.monitor(); }
    LogReader& log() { return process_.log(); }

    Activity activity() {
        return is_running() ? activity_of(monitor().pid(), job_.request.mechanisms.drop_uid)
                            : Activity::talking;
    }

    void end(std::optional<Ending> broken) {
        if (!is_running()) return;
        reply_ = process_.finish(broken);
        heard_.drop_listener();
    }

    void end_if_exited() {
        if (is_running() && monitor().has_exited()) end(std::nullopt);
    }

    // Its last bytes may be counted only after it has ended.
    void hold_to_output_limit() {
        if (said_.written() <= job_.request.command.limits.output) return;
        end(Ending::output_limit);
        reply_->usage.ending = Ending::output_limit;
    }

    void hold_to_limits(Sleep sleep) {
        if (!is_running()) return;
        if (const std::optional<Ending> broken = monitor().broken_limit(sleep)) end(broken);
    }

private:
    Job job_;
    ChildProcess process_;
    Relay& heard_;
    Relay& said_;
    std::optional<Reply> reply_;
};

// The moment at which the program had failed and the interactor's input was ended.
struct CutOff {
    Clock::time_point at;
    Duration cpu;        // The interactor's.
    bool may_have_hung;  // Nothing showed that the interactor was waiting for the program.
};

class Conversation {
public:
    Conversation(const Request& request, CallFilter* program_filter, CallFilter* interactor_filter)
        : rules_(*request.interactor),
          interactor_({request.interactor->command, request.mechanisms}, interactor_filter,
                      to_interactor_, to_program_),
          program_({request.command, request.mechanisms}, program_filter, to_program_,
                   to_interactor_) {}

    Reply run(SupervisorEvents events) {
        const std::chrono::milliseconds interval = program_.monitor().poll_interval();
        auto next_look = Clock::now() + interval;
        while (program_.is_running() || interactor_.is_running()) {
            if (!wait_and_carry(events, interval)) break;
            if (Clock::now() >= next_look) {
                look();
                next_look = Clock::now() + interval;
            }
            follow_endings();
        }
        program_.end(Ending::stopped);
        interactor_.end(Ending::stopped);
        return joint_reply();
    }

    const Transcript& transcript() const { return transcript_; }

private:
    // False if the grader has gone.
    bool wait_and_carry(SupervisorEvents events, std::chrono::milliseconds patience) {
        std::array<pollfd, 8> waits = {
            {{events.grader_gone, POLLIN, 0},
             {events.child_ended, POLLIN, 0},
             {program_.is_running() ? program_.log().descriptor() : -1, POLLIN, 0},
             {interactor_.is_running() ? interactor_.log().descriptor() : -1, POLLIN, 0},
             to_program_.wait_to_read(),
             to_program_.wait_to_write(),
             to_interactor_.wait_to_read(),
             to_interactor_.wait_to_write()}};
        poll(waits.data(), waits.size(), static_cast<int>(patience.count()));
        if (waits[2].revents != 0) program_.log().pull();
        if (waits[3].revents != 0) interactor_.log().pull();
        if ((waits[4].revents | waits[5].revents) != 0) has_moved_ |= to_program_.carry();
        if ((waits[6].revents | waits[7].revents) != 0) has_moved_ |= to_interactor_.carry();
        if (waits[1].revents != 0) {
            signalfd_siginfo event{};
            std::ignore = read(events.child_ended, &event, sizeof event);
            program_.end_if_exited();
            interactor_.end_if_exited();
        }
        return waits[0].revents == 0;
    }

    bool program_has_failed() const {
        return !program_.is_running() && !program_.reply()->usage.succeeded();
    }

    bool interactor_has_decided() const {
        const Reply& reply = *interactor_.reply();
        return reply.usage.ending != Ending::exited ||
               (std::ranges::count(rules_.rejections, reply.usage.code) > 0 &&
                !contains(reply.log, rules_.words_of_score));
    }

    void follow_endings() {
        program_.hold_to_output_limit();
        interactor_.hold_to_output_limit();
        if (!interactor_.is_running()) {
            if (interactor_has_decided()) program_.end(Ending::stopped);
            if (to_program_.is_drained()) to_program_.end_input();
        } else if (!program_.is_running() && !program_has_failed() && to_interactor_.is_drained()) {
            to_interactor_.end_input();
        }
    }

    // Each side's sleep counts against it only while the other is not the one to wait for.
    void look() {
        const Activity program = program_.activity();
        const Activity interactor = interactor_.activity();
        const bool is_quiet = !std::exchange(has_moved_, false) && program != Activity::working &&
                              interactor != Activity::working;
        quiet_looks_ = is_quiet ? quiet_looks_ + 1 : 0;
        if (!is_quiet) last_at_work_ = Clock::now();
        const bool program_is_awaited =
            is_quiet && program != Activity::talking && interactor != Activity::sleeping;
        program_.hold_to_limits(program == Activity::sleeping || program_is_awaited
                                    ? Sleep::counts
                                    : Sleep::is_excused);
        interactor_.monitor().allow_more_time(interactor_time_per_program_time *
                                              program_.monitor().cpu());
        interactor_.hold_to_limits(interactor == Activity::sleeping ||
                                           (is_quiet && !program_is_awaited)
                                       ? Sleep::counts
                                       : Sleep::is_excused);
        if (cut_off_ && interactor_.is_running()) watch_cut_off_interactor();
        // A program may keep busy while it waits for the end of its input.
        if (interactor != Activity::working && to_program_.is_drained()) to_program_.end_input();
        if (quiet_looks_ >= looks_until_stalled) end_stall(program, interactor);
    }

    // Waking at the end of its input shows that it was waiting for the program.
    void watch_cut_off_interactor() {
        if (cut_off_->may_have_hung) {
            if (Clock::now() - cut_off_->at > time_to_exit) interactor_.end(Ending::wall_limit);
        } else if (interactor_.monitor().cpu() > cut_off_->cpu) {
            interactor_.end(Ending::stopped);
        }
    }

    void end_stall(Activity program, Activity interactor) {
        if (program_has_failed()) {
            if (interactor == Activity::sleeping || !interactor_.is_running()) return;
            if (cut_off_) {
                if (Clock::now() - last_at_work_ > time_to_wake)
                    interactor_.end(Ending::wall_limit);
                return;
            }
            const Ending ending = program_.reply()->usage.ending;
            const bool may_have_hung = interactor == Activity::waiting &&
                                       (ending == Ending::deadlock || ending == Ending::jammed ||
                                        ending == Ending::wall_limit);
            cut_off_ = CutOff{Clock::now(), interactor_.monitor().cpu(), may_have_hung};
            last_at_work_ = Clock::now();
            to_interactor_.drop_listener();
            return;
        }
        // A program that closed its output and sleeps may yet crash or time out, which came first.
        if (program == Activity::sleeping) return;
        if (to_interactor_.is_drained() && !to_interactor_.has_ended_input()) {
            to_interactor_.end_input();
            quiet_looks_ = 0;
        }
        // An interactor that waits in some other way may be waiting for the program, or for a
        // while.
        const bool awaits_program = interactor == Activity::talking ||
                                    (interactor == Activity::waiting &&
                                     Clock::now() - last_at_work_ > rules_.command.limits.time);
        if (quiet_looks_ > 0 && program == Activity::talking && awaits_program)
            program_.end(to_interactor_.is_full() ? Ending::jammed : Ending::deadlock);
    }

    Reply joint_reply() {
        for (int reads = 0; reads < 64 && (to_interactor_.carry() || to_program_.carry());) ++reads;
        program_.hold_to_output_limit();
        Reply reply = *program_.reply();
        const Reply& other = *interactor_.reply();
        reply.interactor_usage = other.usage;
        if (cut_off_ && other.usage.ending != Ending::wall_limit &&
            !(cut_off_->may_have_hung && other.usage.ending == Ending::cpu_limit))
            reply.interactor_usage.ending = Ending::stopped;
        reply.interactor_log = other.log;
        reply.setup_error += other.setup_error;
        // The looks see little of the many short waits for an answer.
        reply.usage.waited = std::max(reply.usage.waited - 2 * other.usage.cpu, Duration{});
        return reply;
    }

    const Interactor& rules_;
    Transcript transcript_;
    Relay to_program_{'<', transcript_};
    Relay to_interactor_{'>', transcript_};
    Side interactor_;
    Side program_;
    bool has_moved_ = false;
    int quiet_looks_ = 0;
    Clock::time_point last_at_work_ = Clock::now();
    std::optional<CutOff> cut_off_;
};

}  // namespace

Reply hold_conversation(const Job& job, CallFilter* program_filter, CallFilter* interactor_filter,
                        SupervisorEvents events) {
    Conversation conversation(job.request, program_filter, interactor_filter);
    Reply reply = conversation.run(events);
    job.output.write_all(conversation.transcript().text(), "the conversation");
    return reply;
}

}  // namespace grader::sandbox
