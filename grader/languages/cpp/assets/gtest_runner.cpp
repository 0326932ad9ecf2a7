// Records what GoogleTest does. It follows test_records.hpp and the framework's header.
#include <atomic>

namespace grader_runner {
namespace {

std::string name_of(const testing::TestInfo& test) {
    return std::string(test.test_case_name()) + "." + test.name();
}

// The results that checks have raised, less those that have arrived.
std::atomic<int> unheard(0);

class Listener : public testing::EmptyTestEventListener {
    void OnTestProgramStart(const testing::UnitTest& all) override {
        if (!is_listing) return;
        for (int i = 0; i < all.total_test_case_count(); ++i) {
            for (int j = 0; j < all.GetTestCase(i)->total_test_count(); ++j) {
                const testing::TestInfo& test = *all.GetTestCase(i)->GetTestInfo(j);
                // Those are its complaints about a suite that another source instantiates.
                if (test.should_run() && !is_students_test(test.file()) &&
                    strcmp(test.test_case_name(), "GoogleTestVerification") != 0)
                    record("test", {name_of(test), test.file(), std::to_string(test.line()), ""});
            }
        }
        end_listing();
    }

    void OnTestStart(const testing::TestInfo& test) override {
        is_muted_ = is_students_test(test.file());
#ifdef GTEST_SKIP
        if (is_muted_) GTEST_SKIP();
#endif
    }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        --unheard;
        if (is_muted_) return;
        if (part.failed()) {
            record_failure(part.file_name(), part.line_number() > 0 ? part.line_number() : 0,
                           part.message());
        } else if (!part.passed()) {
            record("skipped");
        }
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        if (!is_muted_) record_end(name_of(test), test.result()->Passed());
        is_muted_ = false;
    }

    // A check that must fail shows that failures still arrive. By now it changes no exit code.
    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (!all.Passed()) return;
#ifdef GRADER_EXPECTS_FAILURES
        unheard = 0;
#endif
        is_muted_ = true;
        testing::GTEST_FLAG(break_on_failure) = testing::GTEST_FLAG(throw_on_failure) = false;
        ADD_FAILURE();
        record(unheard > 0 ? "deaf" : "passed");
    }

    bool is_muted_ = false;
};

const bool is_listening = [] {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    return true;
}();

}  // namespace
}  // namespace grader_runner

// Every check that fails calls testing::internal::AssertHelper::operator=.
extern "C" void __real__ZNK7testing8internal12AssertHelperaSERKNS_7MessageE(const void*,
                                                                            const void*);
extern "C" void __wrap__ZNK7testing8internal12AssertHelperaSERKNS_7MessageE(const void* helper,
                                                                            const void* message) {
    ++grader_runner::unheard;
    __real__ZNK7testing8internal12AssertHelperaSERKNS_7MessageE(helper, message);
}

extern "C" int __wrap_main(int count, char** arguments) {
#ifdef EXPECT_CALL
    testing::InitGoogleMock(&count, arguments);
#else
    testing::InitGoogleTest(&count, arguments);
#endif
    return RUN_ALL_TESTS();
}
