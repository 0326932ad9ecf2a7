# In level order: a folder uses only those above it. See docs/architecture.md.
grader_module(base fmt::fmt PkgConfig::sodium PkgConfig::utf8proc Threads::Threads)
grader_embed_assets(base)
grader_module(model base)
grader_module(spec model yaml-cpp::yaml-cpp)
grader_module(compare model)
