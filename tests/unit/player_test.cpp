// A session as its page sees it: by messages, and on a clock that the test sets.

#include <fmt/format.h>

#include "session/dispatcher.h"
#include "session/json.h"
#include "support.h"
#include "view/shades.h"

namespace petri::session {
namespace {

std::string messageOf(const std::string& json, const std::string& attachments = "") {
  return std::string{static_cast<char>(json.size()), static_cast<char>(json.size() >> 8), 0, 0} +
         json + attachments;
}

/// A page of 391 by 757 pixels that shows each scene at once.
class Page : public testing::Test {
protected:
  Page() { player.look(view); }

  Report send(const std::string& fields, const std::string& attachments = "") {
    return dispatch(player, messageOf(fmt::format(R"({{"id":{},{}}})", ++id, fields), attachments));
  }

  Scene nextScene() {
    Scene scene = player.turn().scene.value();
    player.shown();
    view = scene.view;
    return scene;
  }

  const BigInt& generation() const { return player.session().universe().generation(); }

  double now = 1;
  int id = 0;
  View view{.viewport = {391, 757, 50, 120, 2.625}};
  Player player{{.threads = 1}, [this] { return now; }};
};

TEST(Pacer, ThePaceDoesNotDependOnHowOftenTheClockIsRead) {
  for (const int speed : {1, 20, 1000}) {
    for (const int interval : {2, 8, 50}) {
      Pacer pacer;
      pacer.setSpeed(Speed{speed}, 0);
      std::int64_t total = 0;
      for (int now = 0; now <= 10'000; now += interval) {
        if (const std::int64_t due = pacer.due(now); due > 0) {
          pacer.record(due, now, now);
          total += due;
        }
      }
      EXPECT_EQ(total, speed * 10) << interval;
    }
  }
}

TEST(Pacer, FlatOutStepsGrowWhereTheyTakeNoLongerThanOneGeneration) {
  const auto stepAfterAWhile = [](double millisecondsEach, double overhead) {
    Pacer pacer;
    pacer.setSpeed(Speed{}, 0);
    for (int step = 0; step < 10; ++step) {
      const std::int64_t due = pacer.due(0);
      pacer.record(due, 0, overhead + millisecondsEach * static_cast<double>(due));
    }
    return pacer.due(0);
  };
  EXPECT_EQ(stepAfterAWhile(1, 0), 16); // The greatest power of two that fits 20 ms.
  EXPECT_GT(stepAfterAWhile(0, 100), 100'000);
}

TEST_F(Page, PlaysByTheClockAndRestsWhenPaused) {
  player.open({.pattern = builtInPattern("blinker")}, {});
  EXPECT_EQ(send(R"("type":"pace","speed":{"rate":20,"step":1})").activity, Activity::Playing);
  for (; now <= 1001; now += player.wait().value()) {
    player.turn();
  }
  EXPECT_EQ(generation(), 20);
  EXPECT_EQ(send(R"("type":"pace")").activity, Activity::Idle);
  player.turn();
  EXPECT_FALSE(player.wait());
}

TEST_F(Page, ASceneThatHasPlayedOutRepeatsUntilItIsChanged) {
  const auto generationAfter = [&](int steps) {
    for (const double end = now + 50 * steps; now < end; now += 50) {
      player.turn();
    }
    return generation();
  };
  player.open({.pattern = builtInPattern("blinker")}, {.endsBy = 10});
  player.pace(Speed{20});
  EXPECT_LE(generationAfter(100), 12);
  player.change().toggleBirth(6);
  EXPECT_GE(generationAfter(100), 100);
}

TEST_F(Page, AScriptAimsTheCameraAndStopsOrLoops) {
  const auto play = [&](const std::string& script) {
    player.open({.pattern = readPattern("x = 3, y = 3\nbo$2bo$3o!\n[[ " + script + " ]]")}, {});
    now += 1000;
    const View first = nextScene().view;
    player.pace(Speed{20, 8});
    for (const double end = now + 5000; now < end; now += 50) {
      if (player.turn().scene) {
        player.shown();
      }
    }
    return first.camera;
  };
  const FlatCamera camera = play("X 40 Y -8 ZOOM 5 STOP 21");
  EXPECT_EQ(camera.scale, 5);
  EXPECT_NEAR(camera.x - Coordinate{40}, 0, 0.5);
  EXPECT_EQ(generation(), 21);
  play("LOOP 30");
  EXPECT_LE(generation(), 30);
}

TEST_F(Page, GetsNoSecondSceneUntilItHasShownTheFirstOrResumes) {
  player.open({}, {});
  EXPECT_TRUE(player.turn().scene.value().palettes);
  player.step(1);
  EXPECT_FALSE(player.turn().scene);
  player.shown();
  EXPECT_FALSE(player.turn().scene.value().palettes);
  player.reconnect();
  const Report report = player.turn();
  EXPECT_TRUE(report.scene.value().palettes);
  EXPECT_EQ(report.activity, Activity::Idle);
}

TEST_F(Page, FlatOutItRestsFromPaintingThatTakesTheProcessor) {
  player.open({.size = "8x8"}, {});
  player.pace(Speed{});
  ASSERT_TRUE(player.turn().scene);
  player.shown(50);
  now += 100;
  EXPECT_FALSE(player.turn().scene);
  now += 1000;
  EXPECT_TRUE(player.turn().scene);
}

TEST_F(Page, ASoupsGridJustCoversTheWindow) {
  player.open({}, {});
  const FlatCamera camera = nextScene().view.camera;
  const Box grid = player.session().universe().grid().box();
  // The camera is in the middle of the space between the bars.
  const double left = 391.0 / 2 - (camera.x - Coordinate{grid.first.x}) * camera.scale;
  const double top = 50 + 587.0 / 2 - (camera.y - Coordinate{grid.first.y}) * camera.scale;
  for (const double overhang : {-left, -top, left + grid.size.x * camera.scale - 391,
                                top + grid.size.y * camera.scale - 757}) {
    EXPECT_GE(overhang, 0);
    EXPECT_LT(overhang, camera.scale);
  }
}

TEST_F(Page, FollowsAGliderToTheEndOfTheCoordinates) {
  player.open({.pattern = builtInPattern("glider")}, {.follows = true});
  nextScene();
  player.goTo("2^60");
  while (player.wait()) {
    player.turn();
    player.shown();
  }
  player.fit();
  const Frame frame = nextScene().frame;
  EXPECT_EQ(frame.zoom, 0);
  EXPECT_TRUE((Box{frame.corner, frame.size}.contains(boxOf(player.session().universe()))));
  EXPECT_GE(frame.corner.x, (std::int64_t{1} << 58) - 100);
}

TEST_F(Page, FollowsOnlyAsGenerationsPassAndNoHandIsDown) {
  player.open({.pattern = builtInPattern("glider")}, {.follows = true});
  const Coordinate start = nextScene().view.camera.x;
  player.change().stroke({3, 0}, {9, 0}, 1, false);
  EXPECT_EQ(nextScene().view.camera.x - start, 0);
  view.isHeld = true;
  player.look(view);
  player.step(1);
  EXPECT_EQ(nextScene().view.camera.x - start, 0);
  view.isHeld = false;
  player.look(view);
  player.step(1);
  EXPECT_GT(nextScene().view.camera.x - start, 0);
  player.change().clear();
  EXPECT_FALSE(nextScene().view.follows);
}

TEST_F(Page, ClearLeavesAViewThatCanBeDrawnIn) {
  player.open({.pattern = builtInPattern("glider")}, {.camera = FlatCamera{.scale = 1e-12}});
  EXPECT_EQ(nextScene().view.camera.scale, 1e-12);
  player.change().clear();
  EXPECT_GE(nextScene().view.camera.scale, 7);
}

TEST_F(Page, ASliceStaysOnTheGridAndANewStartHasNoCut) {
  player.open({.rule = "4555", .size = "20x20x20"}, {.layer = 9, .cuts = {0.5, 0, 0}});
  EXPECT_EQ(nextScene().view.layer, 9);
  const View stale = view;
  player.change().setSize("8x8x8");
  EXPECT_EQ(nextScene().view.layer, 3);
  player.look(stale);
  EXPECT_EQ(nextScene().view.solid.cuts[0], 0);
  EXPECT_FALSE(view.follows);
  player.change().setSize("infinite");
  EXPECT_TRUE(nextScene().view.follows);
  player.open({.rule = "4555"}, {});
  EXPECT_FALSE(nextScene().view.layer);
}

TEST_F(Page, EveryLayerAgesWhileOneIsShownAndThoseBesideItAreFaint) {
  player.open({.rule = "5766", .size = "8x8x8", .fill = "1", .soupSize = "2x2x2"}, {.layer = 3});
  nextScene();
  player.step(4);
  nextScene();
  const auto shadeIn = [&](std::int64_t layer) {
    view.layer = layer;
    player.look(view);
    const Frame frame = nextScene().frame;
    const Point at = Point{} - frame.corner;
    return static_cast<std::uint8_t>(frame.bytes.view[at.y * frame.size.x + at.x]);
  };
  EXPECT_EQ(shadeIn(0), shades::newborn + 4);
  EXPECT_EQ(shadeIn(1), 253);
  EXPECT_EQ(shadeIn(-2), 254);
  EXPECT_EQ(shadeIn(2), 0);
}

TEST_F(Page, BuildsOnTheFaceThatARayMeets) {
  player.open({.rule = "5766", .size = "4x4x4", .fill = "0"}, {});
  nextScene();
  const Ray fromAbove{{}, {0.6, -30, 0.4}, {-0.01, 1, 0.01}};
  const Ray fromTheRight{{9, 0, 0}, {0.5, -0.5, 0.5}, {-1, 0, 0}};
  for (const Ray& ray : {fromAbove, fromAbove, fromTheRight}) {
    player.build(ray, 1);
  }
  const Universe& universe = player.session().universe();
  EXPECT_EQ(runsOf(universe), (std::vector<petri::Run>{{{0, -1, 0}, 2}, {{0, 0, 0}, 1}}));
  EXPECT_TRUE(says(errorOf([&] { player.build(fromTheRight, 1); }), "outside the grid"));
  EXPECT_TRUE(says(errorOf([&] { player.build({{}, {9, 9, 9}, {1, 0, 0}}, 1); }), "face"));
  player.build(fromAbove, 0);
  EXPECT_EQ(runsOf(universe), (std::vector<petri::Run>{{{1, -1, 0}, 1}, {{0, 0, 0}, 1}}));
}

TEST_F(Page, ACameraFarFromTheOriginComesBackExactly) {
  const std::string camera =
      R"("camera":{"x":{"$bigint":"37778931862957161709569"},"y":{"$bigint":"-2954312706550833698643"})";
  EXPECT_FALSE(
      send(R"("type":"open","start":{"pattern":"glider"},"view":{)" + camera + R"(,"scale":9}})")
          .problem);
  EXPECT_TRUE(says(encode(player.turn()), camera));
}

TEST_F(Page, ARequestThatIsSentAgainIsObeyedOnceAndAnsweredTheSame) {
  send(R"("type":"open","start":{"file":{"$bytes":[1,3]}})", "-3o!");
  for (int round = 0; round < 2; ++round) {
    id = 1;
    EXPECT_FALSE(send(R"("keepFrom":2,"type":"step","by":{"$bigint":"5"})").problem);
    EXPECT_TRUE(send(R"("keepFrom":2,"type":"setRule","text":"B9/S")").problem);
    EXPECT_FALSE(send(R"("keepFrom":2,"type":"selectAll")").problem);
    EXPECT_TRUE(says(send(R"("keepFrom":2,"type":"cutSelection")").value.value().text, "o$o$o!"));
  }
  EXPECT_EQ(generation(), 5);
  EXPECT_EQ(player.session().universe().population(), 0);
  send(R"("keepFrom":6,"type":"ping")");
  EXPECT_EQ(player.keptAnswers().size(), 1);
}

TEST_F(Page, AMalformedMessageIsNamedAndChangesNothing) {
  player.open({.pattern = builtInPattern("pulsar")}, {});
  const std::string before = textOf(player.session().universe());
  const auto expectMalformed = [](const Report& report, const char* words) {
    EXPECT_EQ(report.problem.value().subject, Problem::Cause::Malformed) << words;
    EXPECT_TRUE(says(report.problem.value().message, words));
  };
  expectMalformed(dispatch(player, "ab"), "cut off");
  expectMalformed(dispatch(player, messageOf("{")), "parse error");
  expectMalformed(dispatch(player, messageOf("[]")), "expected an object");
  expectMalformed(dispatch(player, messageOf(std::string(9999, '['))), "too many parts");
  expectMalformed(send(R"("type":"explode")"), "no request");
  expectMalformed(send(R"("type":"toggleBirth","count":2.5)"), "count: expected a whole number");
  expectMalformed(send(R"("type":"setEdges","edges":"round")"), "edges: expected one of");
  expectMalformed(send(R"("type":"stamp","selects":true,"at":{"x":1})"),
                  "at: x: expected a big integer");
  expectMalformed(send(R"("type":"open","start":{"file":{"$bytes":[1,4]}})", "-3o!"), "beyond");
  EXPECT_EQ(textOf(player.session().universe()), before);
}

/// A value of a type, with numbers from the ends of their ranges.
Value extremeValue(const Type& type, Dice& dice) {
  Value value{type.isOptional && dice.oneIn(2) ? Shape::Null : type.shape};
  value.name = type.field;
  value.number = type.shape == Shape::Real ? dice.pick({0.0, -1.0, 0.5, 1e-300, 1e300, 300.0})
                                           : dice.pick({0, 1, 2, 3, 255});
  if (type.shape == Shape::BigInteger) {
    value.text = dice.pick({"0", "1", "-3", "7", "2^60", "-1e30", "2^3000"});
  } else if (type.shape == Shape::Text) {
    value.text =
        type.choices.empty()
            ? dice.pick({"", "green", "8x8", "4x4x4", "infinite", "glider", "B2/S", "4555"})
            : type.choices[dice.between(0, static_cast<int>(type.choices.size()) - 1)];
  }
  for (std::size_t index = 0; index < std::max(type.length, type.items.size()); ++index) {
    value.items.push_back(extremeValue(type.items[type.length > 0 ? 0 : index], dice));
  }
  return value;
}

TEST_F(Page, NoWellFormedRequestEndsTheSession) {
  // These may rightly take very long.
  const std::string slow = " advance census countSoups explore facts history identify measure "
                           "render searchBox searchParent settle survey sweep ";
  Dice dice(1);
  player.open({.size = "16x16", .seed = "1"}, {});
  int obeyed = 0;
  for (int round = 0; round < 1500; ++round) {
    const Request& request = requests()[dice.between(0, static_cast<int>(requests().size()) - 1)];
    if (slow.find(fmt::format(" {} ", request.name)) != std::string::npos) {
      continue;
    }
    Value message = extremeValue(request.types(request).first, dice);
    message.items.push_back({.shape = Shape::Integer, .number = 1.0 * ++id, .name = "id"});
    message.items.push_back(
        {.shape = Shape::Text, .text = std::string(request.name), .name = "type"});
    const std::optional<Problem> problem = dispatch(player, encode(message)).problem;
    ASSERT_TRUE(!problem || problem->subject != Problem::Cause::Fatal) << toJson(message);
    obeyed += problem ? 0 : 1;
    player.pace({});
    encode(player.turn());
    player.shown();
  }
  EXPECT_GT(obeyed, 500);
}

} // namespace
} // namespace petri::session
