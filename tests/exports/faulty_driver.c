// A Vulkan driver that wraps Mesa's lavapipe, and fails once in the way that the environment variable FAULT names.
//
// FAULT is a kind and a number, as in "skip-submission 3". The numbers count from 1.
//
//   skip-submission   the submission signals that it is done, and runs nothing
//   skip-commands     one command buffer is left out of its submission, as when it fails under Metal
//   lose-in-submit    the device is lost from this submission on
//   lose-in-wait      this submission is accepted, and then the device is lost
//   terminate         the program gets SIGTERM at this submission
//
// The driver says on standard error when the fault has happened.

#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE_LOST (-4)

// Submission has the layout of VkSubmitInfo, so that no Vulkan headers are needed.
typedef struct {
    int type;
    const void *next;
    uint32_t wait_count;
    const void *waits, *stages;
    uint32_t buffer_count;
    void **buffers;
    uint32_t signal_count;
    const void *signals;
} Submission;

typedef void *Lookup(void *handle, const char *name);

static Lookup *real_device_lookup;
static int (*real_submit)(void *, uint32_t, const Submission *, uint64_t);
static int (*real_wait)(void *, const void *, uint64_t);
static int (*real_counter)(void *, uint64_t, uint64_t *);
static bool is_lost;

static void *lavapipe(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

// Counts one point at which a fault of this kind can happen, and returns whether FAULT names that point.
static bool strikes(const char *kind) {
    static int chances;
    const char *fault = getenv("FAULT");
    if (strncmp(fault, kind, strlen(kind)) != 0 || ++chances != atoi(fault + strlen(kind))) {
        return false;
    }
    fputs("The fault has happened.\n", stderr);
    return true;
}

// Wraps vkQueueSubmit. The count must be 1, since wgpu makes one submission in each call.
static int submit(void *queue, uint32_t count, const Submission *asked, uint64_t fence) {
    if (count != 1) {
        abort();
    }
    is_lost |= strikes("lose-in-submit");
    if (is_lost) {
        return DEVICE_LOST;
    }
    is_lost = strikes("lose-in-wait");
    if (strikes("terminate")) {
        raise(SIGTERM);
    }
    void *buffers[asked->buffer_count + 1];
    Submission changed = *asked;
    changed.buffers = buffers;
    changed.buffer_count = 0;
    bool is_skipped = strikes("skip-submission");
    for (uint32_t index = 0; index < asked->buffer_count; index++) {
        if (!is_skipped && !strikes("skip-commands")) {
            buffers[changed.buffer_count++] = asked->buffers[index];
        }
    }
    return real_submit(queue, 1, &changed, fence);
}

// A lost device runs nothing more, so lavapipe is left to finish before the loss is reported.
static int wait_for(void *device, const void *semaphores, uint64_t timeout) {
    int result = real_wait(device, semaphores, timeout);
    return is_lost ? DEVICE_LOST : result;
}

static int counter(void *device, uint64_t semaphore, uint64_t *value) {
    if (!is_lost) {
        return real_counter(device, semaphore, value);
    }
    int (*wait_until_idle)(void *) = real_device_lookup(device, "vkDeviceWaitIdle");
    wait_until_idle(device);
    return DEVICE_LOST;
}

static void *device_lookup(void *device, const char *name) {
    void *real = real_device_lookup(device, name);
    if (real && strcmp(name, "vkQueueSubmit") == 0) {
        real_submit = real;
        return submit;
    }
    if (real && strstr(name, "vkWaitSemaphores")) {
        real_wait = real;
        return wait_for;
    }
    if (real && strstr(name, "vkGetSemaphoreCounterValue")) {
        real_counter = real;
        return counter;
    }
    return real;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *real = ((Lookup *)lavapipe(__func__))(instance, name);
    if (real && strcmp(name, "vkGetDeviceProcAddr") == 0) {
        real_device_lookup = real;
        return device_lookup;
    }
    return real;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))lavapipe(__func__))(version);
}
