// Records what GoogleTest does. It follows test_records.hpp and the framework's header.
namespace grader_runner {
namespace {

std::string name_of(const testing::TestInfo& test) {
    return std::string(test.test_case_name()) + "." + test.name();
}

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
        if (is_muted_) GTEST_SKIP();
    }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        if (is_muted_) {
            ++muted_results_;
        } else if (part.failed()) {
            record_failure(part.file_name(), part.line_number() > 0 ? part.line_number() : 0,
                           part.message());
        } else if (!part.passed()) {
            record("skipped");
        }
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        if (!is_muted_) record("ran", {name_of(test)});
        is_muted_ = false;
    }

    // A check that must fail shows that failures still arrive. By now it changes no exit code.
    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (!all.Passed()) return;
        is_muted_ = true;
        muted_results_ = 0;
        testing::GTEST_FLAG(break_on_failure) = testing::GTEST_FLAG(throw_on_failure) = false;
        ADD_FAILURE();
        record(muted_results_ == 1 ? "passed" : "deaf");
    }

    bool is_muted_ = false;
    int muted_results_ = 0;
};

const bool is_listening = [] {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    return true;
}();

}  // namespace
}  // namespace grader_runner

extern "C" int __wrap_main(int count, char** arguments) {
#ifdef GRADER_WITH_GMOCK
    testing::InitGoogleMock(&count, arguments);
#else
    testing::InitGoogleTest(&count, arguments);
#endif
    return RUN_ALL_TESTS();
}
