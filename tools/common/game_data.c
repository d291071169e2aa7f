#include "common/game_data.h"

#include "support/jobs.h"

static void pass_on_warning(void *user, const char *text) {
    const clv_observer *observer = &((const clv_compile_options *)user)->observer;
    if (observer->message)
        observer->message(observer->user, &(clv_message){.severity = CLV_WARNING, .text = text, .file = ""});
}

static void pass_on_file(void *user, const char *path) {
    const clv_observer *observer = &((const clv_compile_options *)user)->observer;
    if (observer->file_used) observer->file_used(observer->user, path);
}

typedef struct {
    clv_data_job job;
    void *work;
} data_loop;

static void run_data_job(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    const data_loop *loop = user;
    loop->job(loop->work, index);
}

static void run_on_all_cores(void *user, uint32_t count, clv_data_job job, void *work) {
    const uint32_t threads = ((const clv_compile_options *)user)->threads;
    clv_parallel_for(threads ? threads : clv_default_thread_count(), count, run_data_job,
                     &(data_loop){job, work});
}

clv_data_options data_options_of(clv_compile_options *options) {
    return (clv_data_options){.game = options->game,
                              .wad_paths = options->wad_paths,
                              .wad_path_count = options->wad_path_count,
                              .user = options,
                              .warn = pass_on_warning,
                              .file_used = pass_on_file,
                              .run_jobs = run_on_all_cores};
}
