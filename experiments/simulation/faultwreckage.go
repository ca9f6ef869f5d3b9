package simulation

import (
	"slices"

	"greensim/topologies"
)

// A wreckage is the fabric without the parts that have failed for good. What it
// cannot join, no repair will.
type wreckage struct {
	graph  *topologies.Graph
	router *topologies.Router
	parts  int
}

func (r *run) wreck(p part) {
	if r.wreckage == nil {
		router, _ := topologies.NewRouter(r.graph, r.router.Routing(), r.seed) // that routing is known to work
		r.wreckage = &wreckage{graph: r.graph, router: router}
	}
	r.wreckage.parts++
	for _, cable := range p.cables {
		r.wreckage.router.SetCable(cable, false)
	}
}

func (w *wreckage) joins(server int, node topologies.NodeID) bool {
	return w.router.Reaches(w.graph.Servers[server], node)
}

func (w *wreckage) reachesOutside(server int) bool {
	return slices.ContainsFunc(w.graph.Gateways(), func(gateway topologies.NodeID) bool { return w.joins(server, gateway) })
}
