#include "sandbox/admission.hpp"

#include <algorithm>

namespace grader::sandbox {

static std::shared_ptr<Account>& account_of_thread() {
    thread_local auto account = std::make_shared<Account>();
    return account;
}

Charging::Charging(std::shared_ptr<Account> account)
    : outer_(std::exchange(account_of_thread(), std::move(account))) {}

Charging::Charging(Priority priority) : Charging(std::make_shared<Account>(Account{priority})) {}

Charging::~Charging() {
    account_of_thread() = std::move(outer_);
}

std::shared_ptr<Account> Charging::current() {
    return account_of_thread();
}

Admission::Turn::Turn(Admission& admission, Concurrency concurrency, bool is_timed)
    : admission_(admission),
      jobs_(concurrency == Concurrency::shared ? 1 : admission.jobs_),
      bars_others_(concurrency == Concurrency::alone && is_timed) {
    std::unique_lock lock(admission.mutex_);
    const bool is_background = account_->priority == Priority::background;
    gives_way_ =
        is_background ||
        (account_->priority == Priority::prompt &&
         (concurrency != Concurrency::shared || account_->used > admission.times_.long_work));
    const std::pair place(is_background ? 2 : gives_way_ ? 1 : 0, ++admission.arrived_);
    admission.queue_.insert(place);
    // Time alone can make it this one's turn.
    while (!(*admission.queue_.begin() == place && has_room()) && !may_take_a_spare())
        admission.changed_.wait_for(lock, std::chrono::milliseconds(50));
    admission.queue_.erase(place);
    start_ = Clock::now();
    overfull_before_ = admission.count_overfull(start_);
    joined_others_ = admission.taken_ > 0;
    admission.taken_ += jobs_;
    admission.is_barred_ = bars_others_;
    number_ = ++admission.started_;
    ++account_->running;
    admission.changed_.notify_all();
}

bool Admission::Turn::has_room() const {
    const Admission& all = admission_;
    if (!gives_way_) return all.taken_ + jobs_ <= all.jobs_;
    return all.taken_ + jobs_ < all.jobs_ || (all.taken_ == 0 && Clock::now() >= all.lull_begins_);
}

// One run at a time, so that a slow program's cases cannot fill the spare jobs too.
bool Admission::Turn::may_take_a_spare() const {
    const Admission& all = admission_;
    return account_->priority == Priority::prompt && !gives_way_ && account_->running == 0 &&
           !all.is_barred_ && all.taken_ < all.jobs_ + std::min<std::size_t>(all.jobs_, 2);
}

Admission::Turn::~Turn() {
    const std::lock_guard lock(admission_.mutex_);
    const Clock::time_point now = Clock::now();
    account_->used += std::chrono::duration_cast<Duration>(now - start_);
    // One that kept prompt work waiting is not followed by the like for as long as it took.
    const bool was_in_the_way = gives_way_ && jobs_ == admission_.jobs_ &&
                                !admission_.queue_.empty() && admission_.queue_.begin()->first == 0;
    const Clock::duration rest = was_in_the_way ? now - start_
                                 : gives_way_   ? Duration{}
                                                : admission_.times_.lull;
    admission_.lull_begins_ = std::max(admission_.lull_begins_, now + rest);
    admission_.count_overfull(now);
    admission_.taken_ -= jobs_;
    admission_.is_barred_ = false;
    --account_->running;
    admission_.changed_.notify_all();
}

bool Admission::Turn::ran_beside_others() const {
    const std::lock_guard lock(admission_.mutex_);
    return joined_others_ || admission_.started_ != number_;
}

Duration Admission::Turn::overlap() const {
    const std::lock_guard lock(admission_.mutex_);
    return std::chrono::ceil<Duration>(admission_.count_overfull(Clock::now()) - overfull_before_);
}

Admission::Clock::duration Admission::count_overfull(Clock::time_point now) {
    if (taken_ > jobs_) overfull_ += now - counted_until_;
    counted_until_ = now;
    return overfull_;
}

std::size_t Admission::waiting() const {
    const std::lock_guard lock(mutex_);
    return queue_.size();
}

}  // namespace grader::sandbox
