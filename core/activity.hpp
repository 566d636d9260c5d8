// Which variable to guess next when proving: the one most involved in recent conflicts.
#pragma once

#include <vector>

#include "trail.hpp"

namespace nonokit {

class Activity {
 public:
  void resize(int variables) {
    score_.resize(variables);
    place_.resize(variables, absent);
    heap_.reserve(variables);
    for (int v = 0; v < variables; v++) insert(v);
  }

  void bump(int v) {
    score_[v] += step_;
    if (place_[v] != absent) rise(v, place_[v]);
  }

  // Makes later bumps count for more, which is cheaper than shrinking every score.
  void decay(double factor) {
    step_ /= factor;
    if (step_ < 1e100) return;
    for (double& score : score_) score *= 1e-100;
    step_ *= 1e-100;
  }

  // Every open variable must be in the heap. Others may linger there.
  void insert(int v) {
    if (place_[v] != absent) return;
    heap_.push_back(v);
    rise(v, int(heap_.size()) - 1);
  }

  // The most active open variable, of which there must be one.
  int best(const Trail& trail) {
    while (!trail.is_open(2 * heap_[0])) pop();
    return heap_[0];
  }

 private:
  static constexpr int absent = -1;
  std::vector<double> score_;
  std::vector<int> heap_, place_;
  double step_ = 1;

  void put(int v, int place) { place_[heap_[place] = v] = place; }

  void rise(int v, int place) {
    for (int parent; place > 0 && score_[heap_[parent = (place - 1) / 2]] < score_[v];
         place = parent)
      put(heap_[parent], place);
    put(v, place);
  }

  void pop() {
    place_[heap_[0]] = absent;
    int v = heap_.back(), place = 0;
    heap_.pop_back();
    const int size = int(heap_.size());
    if (size == 0) return;
    for (int child; (child = 2 * place + 1) < size; place = child) {
      if (child + 1 < size) child += score_[heap_[child + 1]] > score_[heap_[child]];
      if (score_[heap_[child]] <= score_[v]) break;
      put(heap_[child], place);
    }
    put(v, place);
  }
};

}  // namespace nonokit
