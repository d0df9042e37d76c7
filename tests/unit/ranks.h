#pragma once

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "petri/cluster.h"

namespace petri {

/// Ranks that are threads of this process. The caller leads them.
class Ranks {
public:
  explicit Ranks(int count) {
    for (int rank = 0; rank < count; ++rank) {
      ends_.emplace_back(*this, rank, count);
    }
    for (auto end = std::next(ends_.begin()); end != ends_.end(); ++end) {
      followers_.emplace_back(followLeader, std::ref(*end));
    }
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() {
    dismissFollowers(*network());
    for (std::thread& follower : followers_) {
      follower.join();
    }
  }

  Network* network() { return &ends_.front(); }

private:
  struct Parcel {
    int to;
    bool isHalo;
    Network::Message message;
  };

  class End final : public Network {
  public:
    End(Ranks& all, int rank, int count) : all_(all), rank_(rank), count_(count) {}

    int rank() const override { return rank_; }
    int ranks() const override { return count_; }
    void send(Message message) override { post(false, std::move(message)); }
    Message receive(int from) override { return take(false, from); }

    bool hasMessage() override {
      const std::lock_guard lock(all_.mutex_);
      return find(false, anyRank) != all_.parcels_.end();
    }

    void beginExchange(std::span<const Message> outgoing, std::span<Message> incoming) override {
      for (const Message& message : outgoing) {
        post(true, message);
      }
      awaited_ = incoming;
    }

    bool isExchangeDone() override {
      for (Message& message : std::exchange(awaited_, {})) {
        message = take(true, message.rank);
      }
      return true;
    }

  private:
    void post(bool isHalo, Message message) {
      const std::lock_guard lock(all_.mutex_);
      all_.parcels_.push_back({message.rank, isHalo, {rank_, std::move(message.bytes)}});
      all_.posted_.notify_all();
    }

    std::list<Parcel>::iterator find(bool isHalo, int from) {
      return std::find_if(all_.parcels_.begin(), all_.parcels_.end(), [&](const Parcel& parcel) {
        return parcel.to == rank_ && parcel.isHalo == isHalo &&
               (from == anyRank || parcel.message.rank == from);
      });
    }

    Message take(bool isHalo, int from) {
      std::unique_lock lock(all_.mutex_);
      all_.posted_.wait(lock, [&] { return find(isHalo, from) != all_.parcels_.end(); });
      const auto parcel = find(isHalo, from);
      Message message = std::move(parcel->message);
      all_.parcels_.erase(parcel);
      return message;
    }

    Ranks& all_;
    int rank_;
    int count_;
    std::span<Message> awaited_;
  };

  std::mutex mutex_;
  std::condition_variable posted_;
  std::list<Parcel> parcels_;
  std::list<End> ends_;
  std::vector<std::thread> followers_;
};

} // namespace petri
