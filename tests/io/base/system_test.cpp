// What must be the same on every system.
#include "io/base/system.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a lock keeps out other lockers for as long as it is held, and never a reader", "[io]") {
    const TemporaryFolder folder;
    const Path file = folder.write("log.csv", "rows");
    const bool is_folder = GENERATE(false, true);
    std::error_code failure;
    const auto open = [&] {
        return open_path(is_folder ? folder / "" : file, is_folder ? OpenFor::LockingFolder : OpenFor::Locking,
                         failure);
    };
    Descriptor first = open();
    REQUIRE_FALSE(failure);
    CHECK(try_lock(first));
    CHECK_FALSE(try_lock(open()));
    CHECK(read_text_file(file, 1) == "rows");
    first = Descriptor();
    CHECK(try_lock(open()));
}

TEST_CASE("a file keeps its bytes, and a name in any alphabet", "[io]") {
    const TemporaryFolder folder;
    const Path path = folder.write(u8"Луна 月.csv", "old");
    write_file_atomically(path, "a\nb\r\n");
    std::error_code failure;
    const Descriptor file = open_path(path, OpenFor::Appending, failure);
    CHECK(write_all(file, "c\nd", failure) == 3);
    cut_file_to(file, 7);
    CHECK(read_head(path, 100) == "a\nb\r\nc\n");
    CHECK(std::filesystem::directory_iterator(folder / "")->path().filename().string() == "Луна 月.csv");
    CHECK(can_write_in(folder / ""));
    CHECK_FALSE(can_write_in(folder / "missing"));
}
