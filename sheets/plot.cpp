#include "sheets/plot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sheets/picture.h"

namespace twistbook {
namespace {

// The area inside the axes.
constexpr double kPlotLeft = 55;
constexpr double kPlotTop = 15;
constexpr double kPlotWidth = 430;
constexpr double kPlotHeight = 280;
constexpr int kTicks = 4;
/// Okabe and Ito's.
constexpr std::array kLineColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"};

struct PlotPoint {
  double hours;
  double mean;
};

std::string plot_text(double x, double y, std::string_view anchor, const std::string& text,
                      std::string_view colour = "#111") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' fill='{}'>{}</text>\n", x, y,
                     anchor, colour, escape_markup(text));
}

}  // namespace

void write_history_plot(const std::vector<RunRecord>& runs, const std::string& puzzle,
                        std::ostream& out) {
  std::map<std::string, std::vector<PlotPoint>> lines;
  double hours = 0;
  double lowest = HUGE_VAL;
  double highest = 0;
  for (const RunRecord& run : runs) {
    const double began = std::exchange(hours, hours + run.seconds / 3600);
    for (const RunMean& mean : run.means) {
      if (mean.puzzle != puzzle) continue;
      std::vector<PlotPoint>& line = lines[mean.method];
      if (line.empty()) line.push_back({began, mean.before});
      line.push_back({hours, mean.after});
      lowest = std::min({lowest, mean.before, mean.after});
      highest = std::max({highest, mean.before, mean.after});
    }
  }
  if (lines.empty())
    fail(ErrorKind::not_found,
         "there is nothing to plot until «grow ‹time› 10m» has run for the {}", puzzle);
  lowest = std::floor(lowest);
  const double step = std::max(1.0, std::ceil((highest - lowest) / kTicks));
  const auto x_of = [&](double at) { return kPlotLeft + kPlotWidth * at / std::max(hours, 1e-9); };
  const auto y_of = [&](double mean) {
    return kPlotTop + kPlotHeight * (1 - (mean - lowest) / (step * kTicks));
  };

  out << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 620 345' font-family='sans-serif' "
         "font-size='12' role='img' aria-label='Mean length against hours searched'>\n"
         "<rect width='620' height='345' fill='#fff'/>\n";
  for (int tick = 0; tick <= kTicks; ++tick) {
    const double mean = lowest + step * tick;
    out << fmt::format("<path d='M{} {:.1f}h{}' stroke='#ddd'/>\n", kPlotLeft, y_of(mean),
                       kPlotWidth)
        << plot_text(kPlotLeft - 8, y_of(mean) + 4, "end", fmt::format("{:.0f}", mean))
        << plot_text(x_of(hours * tick / kTicks), kPlotTop + kPlotHeight + 18, "middle",
                     fmt::format("{:.2g}", hours * tick / kTicks));
  }
  out << plot_text(kPlotLeft + kPlotWidth / 2, kPlotTop + kPlotHeight + 40, "middle",
                   "Hours searched")
      << "<g transform='rotate(-90)'>"
      << plot_text(-kPlotTop - kPlotHeight / 2, 18, "middle", "Mean moves") << "</g>\n";
  size_t count = 0;
  for (const auto& [method, line] : lines) {
    const char* colour = kLineColours.at(count++ % kLineColours.size());
    out << fmt::format("<polyline fill='none' stroke='{}' stroke-width='2' points='", colour);
    for (const PlotPoint& point : line)
      out << fmt::format("{:.1f},{:.1f} ", x_of(point.hours), y_of(point.mean));
    out << "'/>\n"
        << plot_text(x_of(line.back().hours) + 8, y_of(line.back().mean) + 4, "start",
                     fmt::format("{} {:.1f}", method, line.back().mean), colour);
  }
  out << "</svg>\n";
}

}  // namespace twistbook
