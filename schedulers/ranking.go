package schedulers

import "math/rand/v2"

// A ranking holds servers from the best score to the worst, and equals by
// number. It is a treap (Seidel and Aragon, 1996) whose nodes sum up what lies
// beneath them, so that a search passes over servers with too little room.
type ranking struct {
	root    *entry
	entries []entry // by server
	// summing is whether weight and most are kept, which costs time.
	summing bool
	wide    wideRates
	wake    wakeTimes
}

type entry struct {
	Score
	left, right *entry
	server      int32
	count       int32 // of it and all beneath it; 0 if it is not ranked
	priority    uint64
	weight      float64 // the sum of their positive values
	own, most   room
}

func newRanking(servers int) ranking {
	r := ranking{entries: make([]entry, servers)}
	priorities := rand.NewPCG(1, 1)
	for i := range r.entries {
		r.entries[i] = entry{server: int32(i), priority: priorities.Uint64()}
	}
	return r
}

func (e *entry) before(other *entry) bool {
	return e.Beats(other.Score) || e.Score == other.Score && e.server < other.server
}

func (e *entry) size() int {
	if e == nil {
		return 0
	}
	return int(e.count)
}

func (r *ranking) sum(e *entry) *entry {
	e.count = int32(1 + e.left.size() + e.right.size())
	if r.wide.widths > 0 {
		r.wide.sum(e)
	}
	if r.wake.own != nil {
		r.wake.sum(e)
	}
	if r.summing {
		e.weight, e.most = max(e.Value, 0), e.own
		for _, child := range [...]*entry{e.left, e.right} {
			if child != nil {
				e.weight += child.weight
				e.most.widen(&child.most)
			}
		}
	}
	return e
}

func (r *ranking) set(server int, score Score, own room) {
	if e := &r.entries[server]; e.count == 0 || e.Score != score || e.own != own {
		r.drop(server)
		e.Score, e.own = score, own
		r.root = r.insert(r.root, e)
	}
}

func (r *ranking) drop(server int) {
	if e := &r.entries[server]; e.count > 0 {
		r.root, e.count = r.remove(r.root, e), 0
	}
}

func (r *ranking) insert(at, e *entry) *entry {
	switch {
	case at == nil || e.priority > at.priority:
		e.left, e.right = r.split(at, e)
		at = e
	case e.before(at):
		at.left = r.insert(at.left, e)
	default:
		at.right = r.insert(at.right, e)
	}
	return r.sum(at)
}

func (r *ranking) split(at, by *entry) (before, after *entry) {
	if at == nil {
		return nil, nil
	}
	if at.before(by) {
		at.right, after = r.split(at.right, by)
		return r.sum(at), after
	}
	before, at.left = r.split(at.left, by)
	return before, r.sum(at)
}

func (r *ranking) remove(at, e *entry) *entry {
	switch {
	case at == e:
		return r.join(e.left, e.right)
	case e.before(at):
		at.left = r.remove(at.left, e)
	default:
		at.right = r.remove(at.right, e)
	}
	return r.sum(at)
}

func (r *ranking) join(before, after *entry) *entry {
	switch {
	case before == nil:
		return after
	case after == nil:
		return before
	case before.priority > after.priority:
		before.right = r.join(before.right, after)
		return r.sum(before)
	}
	after.left = r.join(before, after.left)
	return r.sum(after)
}

// walk visits in order the entries that have the room and, if there is a
// limit, that it beats. It returns the first for which stop is true, or nil.
func (e *entry) walk(need *search, limit *Score, stop func(*entry) bool) *entry {
	for ; e != nil && need.beneath(e); e = e.right {
		if limit != nil && !limit.Beats(e.Score) {
			continue
		}
		if found := e.left.walk(need, limit, stop); found != nil {
			return found
		}
		if need.at(e) && stop(e) {
			return e
		}
	}
	return nil
}

// exceeding appends the servers whose room is in some respect more than a limit.
func (e *entry) exceeding(limit *room, servers []int) []int {
	for ; e != nil && !limit.holds(&e.most); e = e.right {
		if servers = e.left.exceeding(limit, servers); !limit.holds(&e.own) {
			servers = append(servers, int(e.server))
		}
	}
	return servers
}

// above counts the entries that beat a score, with or without its equals.
func (e *entry) above(score Score, orEqual bool) (count int) {
	for e != nil {
		if e.Beats(score) || orEqual && e.Score == score {
			count, e = count+e.left.size()+1, e.right
		} else {
			e = e.left
		}
	}
	return count
}

// at returns the entry in a place, counted from 0.
func (e *entry) at(place int) *entry {
	for place != e.left.size() {
		if place < e.left.size() {
			e = e.left
		} else {
			place, e = place-e.left.size()-1, e.right
		}
	}
	return e
}

// atWeight returns the entry whose value spans a point of the running sum.
func (e *entry) atWeight(point float64) *entry {
	if e.left != nil {
		if point < e.left.weight {
			return e.left.atWeight(point)
		}
		point -= e.left.weight
	}
	if point < e.Value || e.right == nil || e.right.weight == 0 {
		return e
	}
	return e.right.atWeight(point - e.Value)
}
