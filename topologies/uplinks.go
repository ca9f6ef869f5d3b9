package topologies

import "slices"

// RackLinks returns, for each rack, the links that leave it.
func (g *Graph) RackLinks() [][]LinkID {
	leaving := make([][]LinkID, len(g.Racks))
	for l := range LinkID(2 * len(g.Cables)) {
		from, to := g.Ends(l)
		if rack := g.Nodes[from].Rack; rack != None && rack != g.Nodes[to].Rack {
			leaving[rack] = append(leaving[rack], l)
		}
	}
	return leaving
}

// Uplinks returns the links that leave a rack, are up and carry data under
// this routing, as a new slice. There are none if the rack is cut off or is
// the whole fabric.
func (r *Router) Uplinks(rack int) []LinkID {
	if r.rackLinks == nil {
		r.rackLinks = r.g.RackLinks()
	}
	live := r.appendUp(nil, r.rackLinks[rack])
	if r.routing == ECMP || r.routing == ShortestPath || r.routing == Native && !r.g.Relays {
		return live
	}
	return r.usedOf(live, rack)
}

// usedOf keeps those of a rack's links that fixed routes take. Trying every
// destination would be quadratic, so it tries each server's gateway, another
// rack, and the server nearest the far end of each link.
func (r *Router) usedOf(links []LinkID, rack int) []LinkID {
	g := r.g
	used := map[LinkID]bool{}
	spreads := false
	var route []LinkID
	try := func(from, to NodeID) {
		if r.deadCount > 0 && int(g.Nodes[to].Rack) != rack {
			defer r.revive(to)() // it only stands for the servers in its direction
		}
		route, _ = r.Route(route[:0], from, to, 0)
		spreads = spreads || r.path.choices > 0
		for _, l := range route {
			used[l] = true
		}
	}
	servers := g.Racks[rack].Servers
	otherRack := g.Servers[g.Racks[(rack+1)%len(g.Racks)].Servers[0]]
	for _, s := range servers {
		try(g.Servers[s], g.Gateway[s])
		try(g.Servers[s], otherRack)
	}
	for _, l := range links {
		from, to := g.Ends(l)
		if !g.IsServer(from) {
			from = g.Servers[servers[0]]
		}
		if to = g.serverAt(to, rack); to != None {
			try(from, to)
		}
	}
	if spreads { // a native routing that hashes may take any of them
		return links
	}
	return slices.DeleteFunc(links, func(l LinkID) bool { return !used[l] })
}

// revive brings up the dead cables that only a node's own routes can cross, and
// returns a function that undoes it.
func (r *Router) revive(n NodeID) (undo func()) {
	var dead []CableID
	if r.g.IsServer(n) && !r.g.Relays {
		for _, l := range r.g.Links(n) {
			if !r.isUp(l) {
				dead = append(dead, l.Cable())
				r.SetCable(l.Cable(), true)
			}
		}
	}
	return func() {
		for _, c := range dead {
			r.SetCable(c, false)
		}
	}
}

// serverAt returns n if it is a server, or else a neighbour that is a server
// outside the rack, or None.
func (g *Graph) serverAt(n NodeID, rack int) NodeID {
	if g.IsServer(n) {
		return n
	}
	for _, peer := range g.Neighbours(n) {
		if g.IsServer(peer) && int(g.Nodes[peer].Rack) != rack {
			return peer
		}
	}
	return None
}
