#pragma once

#include <dlfcn.h>

#include "engine/gpu/device.h"

namespace petri::gpu {

/// A library that is loaded at run time, so that Petri builds and starts without it. It stays
/// loaded, since drivers leave threads behind.
class Driver {
public:
  /// The first of the names that loads.
  Driver(std::initializer_list<const char*> names) {
    for (const char* name : names) {
      library_ = library_ != nullptr ? library_ : dlopen(name, RTLD_LAZY);
    }
  }

  explicit operator bool() const { return library_ != nullptr; }

  /// With no header to convert them, arguments must have just the types that the function takes.
  template <class Result = int, class... Arguments>
  Result call(const char* function, Arguments... arguments) const {
    void* address = dlsym(library_, function);
    if (address == nullptr) {
      throw DeviceError(std::string("the GPU's driver is too old to have ") + function);
    }
    return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
  }

private:
  void* library_ = nullptr;
};

} // namespace petri::gpu
