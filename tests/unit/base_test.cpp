#include <filesystem>
#include <fstream>
#include <unistd.h>

#include "base/machine.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "support.h"

namespace petri {
namespace {

std::string parsed(const char* text) {
  const std::optional<BigInt> value = BigInt::parse(text);
  return value ? value->toString() : "nothing";
}

TEST(BigInt, ReadsPowersAndExponents) {
  EXPECT_EQ(parsed("2^64"), "18446744073709551616");
  EXPECT_EQ(parsed("1e12"), "1000000000000");
  EXPECT_EQ(parsed("2.5e3"), "2500");
  EXPECT_EQ(parsed("010"), "10");
  for (const char* bad : {"", "1.5", "1e", "0x10", "2^99999999", "1e-3", "ten"}) {
    EXPECT_EQ(parsed(bad), "nothing") << bad;
  }
}

TEST(BigInt, DoesNotWrap) {
  const BigInt max = std::numeric_limits<std::int64_t>::max();
  EXPECT_EQ((max + 1).toString(), "9223372036854775808");
  EXPECT_EQ(max + 1 - 1, max);
  EXPECT_LT(max, max * 2);
}

TEST(Grid, SuffixesReadBack) {
  for (const std::string suffix : {"T30,20", "P30,20", "T30+5,20", "T30,20-2", "K30*,20",
                                   "K30,20*+1", "C30,20", "S30", "T0,9"}) {
    EXPECT_EQ(Grid::parseSuffix(suffix).suffix(), ":" + suffix);
  }
  EXPECT_EQ(Grid::parseSuffix("t64"), Grid::flat(64, 64));
}

TEST(Grid, RefusesBadSizes) {
  for (const char* bad : {"", "64", "0x4", "4x", "4x4x4x4", "-4x4", "4x99999999999999999999"}) {
    EXPECT_TRUE(says(errorOf([&] { Grid::parseSize(bad); }), "column")) << bad;
  }
  EXPECT_TRUE(says(errorOf([] { Grid::parseSuffix("S4,5"); }), "equal"));
}

TEST(Text, PrintableDropsControls) {
  EXPECT_EQ(printable("a\x1b[2J\nb \xc3\xa9 \xff"), "a?[2J b \xc3\xa9 ?");
}

TEST(ThreadPool, RunsEachIndexOnce) {
  ThreadPool pool(5);
  for (int round = 0; round < 300; ++round) {
    std::vector<int> visits(round);
    pool.forEach(round, 1 + round % 5,
                 [&](std::int64_t index, int /*member*/) { ++visits[index]; });
    ASSERT_EQ(visits, std::vector<int>(round, 1));
  }
}

TEST(ThreadPool, PassesOnAnExceptionAndWorksAgain) {
  ThreadPool pool(4);
  for (std::int64_t failing = 0; failing < 100; ++failing) {
    const auto task = [&](std::int64_t index, int /*member*/) {
      if (index >= failing) {
        throw Error(Subject::Other, "a task failed");
      }
    };
    EXPECT_TRUE(says(errorOf([&] { pool.forEach(100, 4, task); }), "a task failed"));
    std::atomic<int> visits = 0;
    pool.forEach(100, 4, [&](std::int64_t /*index*/, int /*member*/) { ++visits; });
    ASSERT_EQ(visits, 100);
  }
}

#ifndef __EMSCRIPTEN__
TEST(Machine, ALimitOnAnyControlGroupAboveHolds) {
  const std::filesystem::path root = testing::TempDir() + "petri-" + std::to_string(getpid());
  const auto put = [&](const std::string& path, const char* text) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  };
  put("proc/self/cgroup", "0::/slurm/job_7/step_0\n");
  put("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
  put("sys/fs/cgroup/slurm/job_7/step_0/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/slurm/job_8/memory.max", "1000\n");
  EXPECT_EQ(controlGroupMemory(root), std::nullopt);
  EXPECT_EQ(controlGroupCores(root), std::nullopt);
  put("sys/fs/cgroup/slurm/job_7/memory.max", "5000\n");
  put("sys/fs/cgroup/slurm/memory.max", "9000\n");
  put("sys/fs/cgroup/slurm/cpu.max", "250000 100000\n");
  EXPECT_EQ(controlGroupMemory(root), 5000U);
  EXPECT_EQ(controlGroupCores(root), 3);

  put("proc/self/cgroup", "4:memory:/user/7\n3:cpu,cpuacct:/user\n0::/\n");
  put("sys/fs/cgroup/memory/user/memory.limit_in_bytes", "7000\n");
  put("sys/fs/cgroup/cpu/user/cpu.cfs_quota_us", "100000\n");
  put("sys/fs/cgroup/cpu/user/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(controlGroupMemory(root), 7000U);
  EXPECT_EQ(controlGroupCores(root), 2);
  std::filesystem::remove_all(root);
}
#endif

} // namespace
} // namespace petri
