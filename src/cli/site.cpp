#include "site.h"

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "handover.h"
#include "input.h"
#include "output.h"
#include "session/links.h"

namespace petri::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view startTag = R"(<meta name="petri-start" content=")";
constexpr const char* servedPattern = "/served-pattern";

/// A tree stays a tree, and only RLE can leave a position unsaid.
FileType servedType(const Pattern& pattern) {
  return pattern.position && pattern.dimensions == 2 ? "macrocell"
                                                     : FileType::usual(pattern.dimensions);
}

bool isEarlierExport(const fs::path& folder) {
  const fs::path page = folder / "index.html";
  return fs::is_regular_file(page) && readFile(page).find(startTag) != std::string::npos;
}

/// Refuses a folder in which the site would overwrite anything.
void requireFree(const Site& site, const fs::path& folder) {
  for (const auto& [name, bytes] : site) {
    if (const fs::path path = folder / name.substr(1);
        fs::exists(path) && readFile(path) != bytes) {
      throw Error(Subject::Other,
                  "it is not from an earlier export, so it is left alone; choose another folder",
                  {path});
    }
  }
}

} // namespace

Site readSite(bool isNative) {
  const fs::path root = programFolder().parent_path() / "share/petri/web";
  if (!fs::exists(root / (isNative ? "index.html" : "petri-view.js"))) {
    throw Error(Subject::Other, "the app has not been built; ./petri serve builds it", {root});
  }
  Site site;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (entry.is_regular_file()) {
      site["/" + entry.path().lexically_relative(root).generic_string()] = readFile(entry.path());
    }
  }
  if (isNative) {
    std::string& page = site.at("/index.html");
    page.insert(page.find(startTag), R"(<meta name="petri-native" />)");
  }
  return site;
}

std::string prepareStart(const UniverseOptions& options, Site& site) {
  Start start = startOf(options);
  // With neither, the page chooses the grid, and so the engine cannot be tried on it here.
  const bool knowsGrid = start.pattern || start.size;
  Setup setup = Setup::parse(start);
  if (!knowsGrid) {
    setup.noise = setup.updateRate = std::nullopt;
  }
  const Universe checked = openUniverse(setup, knowsGrid ? options.resources : Resources());
  std::string query;
  const auto add = [&](const char* name, const std::optional<std::string>& value) {
    if (value) {
      query +=
          fmt::format("{}{}={}", query.empty() ? '?' : '&', name, session::percentEncoded(*value));
    }
  };
  // The app cannot look in a folder, so a rule file goes with the cells.
  if (!checked.rule().file().empty()) {
    start = {.pattern = checked.snapshot(),
             .seed = checked.noise() ? start.seed : std::nullopt,
             .noise = start.noise,
             .updateRate = start.updateRate};
    start.pattern->holdsRule = true;
  }
  if (start.pattern &&
      (start.pattern->holdsRule || *options.pattern == "-" || isPath(*options.pattern))) {
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    writePattern(text, *start.pattern, servedType(*start.pattern));
    site[servedPattern] = text.str();
    add("served", "1");
  } else {
    add("pattern", options.pattern);
  }
  add("rule", start.rule);
  add("size", start.size);
  add("edges", start.edges);
  add("fill", start.fill);
  add("seed", start.seed);
  add("soup", start.soupSize);
  add("noise", start.noise);
  add("updateRate", start.updateRate);
  return query;
}

ExitStatus exportApp(const ServeOptions& options) {
  const fs::path folder = *options.exportTo;
  Site site = readSite(false);
  // The query becomes what the site opens when its address has none.
  const std::string query = prepareStart(options.universe, site);
  std::string& page = site.at("/index.html");
  std::string attribute;
  for (const char c : query) {
    attribute += c == '&' ? "&amp;" : std::string(1, c);
  }
  page.insert(page.find(startTag) + startTag.size(), attribute);
  if (!isEarlierExport(folder)) {
    requireFree(site, folder);
  } else if (!site.contains(servedPattern)) {
    fs::remove(*options.exportTo + servedPattern); // Or the last one's would stay published.
  }
  const std::atomic<bool>& interrupted = catchInterrupts();
  for (const auto& [name, bytes] : site) {
    const fs::path path = folder / name.substr(1);
    std::error_code ignored; // The file's own error will say more.
    fs::create_directories(path.parent_path(), ignored);
    WholeFile(path).write([&, &bytes = bytes](std::ostream& out) { out << bytes; }, isSaveGivenUp);
  }
  std::cout << "The app is in " << session::forTerminal(*options.exportTo)
            << ". Any static host can serve it.\n";
  return interrupted ? Interrupted : Done;
}

} // namespace petri::cli
