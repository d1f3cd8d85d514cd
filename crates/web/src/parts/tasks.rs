use chancery_office::Task;

/// What to call a task, and the page of its game on which it is done.
pub fn task_link(task: Task) -> (&'static str, &'static str) {
    match task {
        Task::Order => ("Give your orders", ""),
        Task::FinishOrders => ("Finish your orders", ""),
        Task::Vote => ("Vote", "/standings"),
        Task::Run => ("It waits for you", "/desk"),
        Task::ReadReported => ("Read a reported letter", "/desk"),
    }
}
