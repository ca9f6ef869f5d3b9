package schedulers

import "greensim/sim"

// room is the most that a server could give a task, or the least that a task
// needs.
type room struct {
	rate         float64 // MIPS on a core
	emptyCores   int
	memory, disk sim.Bytes
}

func (r *room) holds(need *room) bool {
	return r.rate >= need.rate && r.emptyCores >= need.emptyCores && r.memory >= need.memory && r.disk >= need.disk
}

func (r *room) widen(to *room) {
	if to.rate > r.rate {
		r.rate = to.rate
	}
	r.emptyCores, r.memory, r.disk = max(r.emptyCores, to.emptyCores), max(r.memory, to.memory), max(r.disk, to.disk)
}

func (r *room) least(other *room) room {
	return room{min(r.rate, other.rate), min(r.emptyCores, other.emptyCores), min(r.memory, other.memory), min(r.disk, other.disk)}
}

// A search is the least that a task needs.
type search struct {
	room
	wide     *wideRates // nil unless the next two count
	width    int
	wideRate float64
	wake     *wakeTimes // nil unless the next counts
	ready    readiness
}

func (s *search) beneath(e *entry) bool {
	return e.most.holds(&s.room) && (s.wide == nil || s.wide.of(s.wide.most, e)[s.width-1] >= s.wideRate) &&
		(s.wake == nil || s.wake.best[e.server].suits(&s.ready))
}

func (s *search) at(e *entry) bool {
	return e.own.holds(&s.room) && (s.wide == nil || s.wide.of(s.wide.own, e)[s.width-1] >= s.wideRate) &&
		(s.wake == nil || s.wake.own[e.server].suits(&s.ready))
}
