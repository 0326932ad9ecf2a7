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
                if (test.should_run() &&
                    strcmp(test.test_case_name(), "GoogleTestVerification") != 0)
                    record("test", {name_of(test), test.file(), std::to_string(test.line()), ""});
            }
        }
        end_listing();
    }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        if (part.failed()) {
            record_failure(part.file_name(), part.line_number() > 0 ? part.line_number() : 0,
                           part.message());
        } else if (!part.passed()) {
            record("skipped");
        }
    }

    void OnTestEnd(const testing::TestInfo& test) override { record("ran", {name_of(test)}); }

    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (all.Passed()) record("passed");
    }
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
