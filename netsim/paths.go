package netsim

import (
	"iter"
	"slices"

	"greensim/topologies"
)

// A Path is one connection's way through the fabric.
type Path struct {
	From, To topologies.NodeID
	Links    []topologies.LinkID // empty while no path exists

	number int // from 1, in the order of first opening
	flow   uint64
	detour bool // chosen while some cable was down
	inUse  bool
}

// Paths keeps connections on live routes, for every network model.
type Paths struct {
	graph   *topologies.Graph
	router  Router
	ends    [][2]topologies.NodeID // of each path, side by side so that they are quick to search
	onUse   func(route []topologies.LinkID, inUse bool)
	down    []bool // by cable
	cut     int    // how many cables are down
	scratch []topologies.LinkID
}

// NewPaths returns the Paths of a network with every cable up.
func NewPaths(config *Config) *Paths {
	return &Paths{graph: config.Graph, router: config.Router, onUse: config.OnUse, down: make([]bool, len(config.Graph.Cables))}
}

// Open routes p afresh, reusing its memory.
func (ps *Paths) Open(p *Path, from, to topologies.NodeID, flow uint64) {
	if p.number == 0 {
		ps.ends = append(ps.ends, [2]topologies.NodeID{})
		p.number = len(ps.ends)
	}
	*p = Path{From: from, To: to, number: p.number, flow: flow, Links: p.Links[:0]}
	ps.ends[p.number-1] = [2]topologies.NodeID{from, to}
	p.Links = append(p.Links, ps.route(p)...)
}

func (ps *Paths) route(p *Path) []topologies.LinkID {
	p.detour = ps.cut > 0
	links, ok := ps.router.Route(ps.scratch[:0], p.From, p.To, p.flow)
	if !ok {
		return nil
	}
	ps.scratch = links
	return links
}

// SetCables records a failure or a repair. Call Reroute next, on each open path
// that it Concerns.
func (ps *Paths) SetCables(cables []topologies.CableID, up bool) {
	for _, c := range cables {
		if ps.down[c] != up {
			continue
		}
		ps.down[c] = !up
		ps.router.SetCable(c, up)
		if up {
			ps.cut--
		} else {
			ps.cut++
		}
	}
}

// Concerns yields the paths that some cables' failure or repair may move, by
// their place from 0 in the order in which they were first opened.
func (ps *Paths) Concerns(cables []topologies.CableID) iter.Seq[int] {
	return func(yield func(int) bool) {
		only := ps.graph.SoleUser(cables...)
		for i, ends := range ps.ends {
			if (only == topologies.None || ends[0] == only || ends[1] == only) && !yield(i) {
				return
			}
		}
	}
}

// Down reports whether l's cable has failed.
func (ps *Paths) Down(l topologies.LinkID) bool { return ps.down[l.Cable()] }

// Reroute moves p off a failed cable or, after a repair, back from a detour.
// It reports whether the links changed.
func (ps *Paths) Reroute(p *Path, afterRepair bool) bool {
	if (!afterRepair || !p.detour) && !slices.ContainsFunc(p.Links, ps.Down) {
		return false
	}
	links := ps.route(p)
	if slices.Equal(links, p.Links) {
		return false
	}
	inUse := p.inUse
	ps.SetInUse(p, false)
	p.Links = append(p.Links[:0], links...)
	ps.SetInUse(p, inUse)
	return true
}

// SetInUse records whether p has undelivered messages.
func (ps *Paths) SetInUse(p *Path, inUse bool) {
	if p.inUse == inUse {
		return
	}
	p.inUse = inUse
	if ps.onUse != nil {
		ps.onUse(p.Links, inUse)
	}
}
