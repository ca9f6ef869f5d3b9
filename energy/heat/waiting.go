package heat

import (
	"slices"

	"greensim/internal/dirty"
)

// waiting holds the servers that wait for an inlet to cool.
type waiting struct {
	steps   []step    // by server
	byInlet [][]int   // servers
	moved   dirty.Set // inlets with waiters, since the last call of Cooled
}

// Await is the opposite of Admits. If the server may not have the watts, it also
// has [Projection.Cooled] report when the inlet that stands in the way no longer
// does. A server awaits one inlet at a time.
func (p *Projection) Await(server int, watts float64) (refused bool) {
	s, refused := p.refusal(server, watts)
	if !refused {
		return false
	}
	if p.waiting == nil {
		p.startWaiting()
	}
	w := p.waiting
	old := &w.byInlet[w.steps[server].inlet]
	*old = slices.DeleteFunc(*old, func(other int) bool { return other == server })
	w.steps[server], w.byInlet[s.inlet] = s, append(w.byInlet[s.inlet], server)
	return true
}

func (p *Projection) startWaiting() {
	nodes := p.air.nodes
	w := &waiting{make([]step, len(p.air.Places)), make([][]int, len(nodes)), dirty.New(len(nodes))}
	p.waiting, p.air.onSpread = w, func(node int) {
		for _, f := range nodes[node].flows {
			if len(w.byInlet[f.to]) > 0 {
				w.moved.Add(f.to)
			}
		}
	}
}

// Cooled tells of each server whose wait is over, once.
func (p *Projection) Cooled(tell func(server int)) {
	w := p.waiting
	if w == nil {
		return
	}
	p.air.settle()
	for _, inlet := range w.moved.Take() {
		w.byInlet[inlet] = slices.DeleteFunc(w.byInlet[inlet], func(server int) bool {
			over := !p.tooHot(w.steps[server])
			if over {
				tell(server)
			}
			return over
		})
	}
}
