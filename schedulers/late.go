package schedulers

import (
	"math"
	"slices"

	"greensim/devices"
	"greensim/sim/param"
)

// A readiness is the best that some servers offer a task that is in a hurry.
type readiness struct {
	rate    float64 // the most spare MIPS on a core of one that is awake, or −1
	delay   float64 // the least seconds that one which is asleep would take
	awakeAt float64 // the earliest time, in seconds, at which one that is waking is ready
}

// suits reports whether it may do for a task that asks for a rate, and can wait
// for a delay or until a time.
func (r *readiness) suits(need *readiness) bool {
	return r.rate >= need.rate || r.delay <= need.delay || r.awakeAt <= need.awakeAt
}

// wakeTimes holds the readiness of each entry of a ranking. Without it a task
// would visit every server that has room but would wake too late.
type wakeTimes struct {
	own, best []readiness // by server; best covers all beneath it too. nil if all wake at once
	fastest   float64     // MIPS of a core
}

func newWakeTimes(view *View) (w wakeTimes) {
	slow := func(h *Hardware) bool {
		w.fastest = max(w.fastest, h.CoreSpeed)
		return slices.ContainsFunc(h.Sleep, func(state param.Named[devices.SleepState]) bool { return !state.Value.WakeTime.IsZero() })
	}
	if slices.Contains(PerHardware(view, slow), true) {
		w.own, w.best = make([]readiness, view.Servers()), make([]readiness, view.Servers())
	}
	return w
}

func (w *wakeTimes) sum(e *entry) {
	best := w.own[e.server]
	for _, child := range [...]*entry{e.left, e.right} {
		if child != nil {
			other := &w.best[child.server]
			best = readiness{max(best.rate, other.rate), min(best.delay, other.delay), min(best.awakeAt, other.awakeAt)}
		}
	}
	w.best[e.server] = best
}

// updateWake leaves a server out of the ranking if its readiness has changed.
// While tasks are alike, its times include their input and their work.
func (x *Index) updateWake(server int, rate float64) {
	w, s, never := &x.ranking.wake, x.view.server(server), math.Inf(1)
	own := readiness{rate, never, never}
	if delay := s.WakeSeconds(); delay > 0 {
		if !x.mixed {
			delay += x.view.InputSeconds(server, &x.usual) + x.usual.Piece().Work/s.CoreSpeed
		}
		if own = (readiness{-1, delay, never}); s.Awake() {
			own = readiness{-1, never, x.view.Now().Seconds() + delay}
		}
	}
	if own != w.own[server] {
		x.ranking.drop(server)
		w.own[server] = own
	}
}

// seekAwake narrows the search to the servers that could be awake in time.
func (x *Index) seekAwake(task *Task) {
	const rounding = 1e-6 // seconds
	w := &x.ranking.wake
	if x.need.wake = nil; w.own == nil || !task.HasDeadline() {
		return
	}
	slack := task.Deadline.Sub(x.view.Now()).Seconds() + rounding
	if x.mixed {
		slack -= task.Piece().Work / w.fastest
	}
	x.need.wake, x.need.ready = w, readiness{x.need.rate, slack, x.view.Now().Seconds() + slack}
}
