package topologies

import "slices"

// SoleUser returns the server whose own routes are the only ones that can cross
// some cables, or None.
func (g *Graph) SoleUser(cables ...CableID) NodeID {
	if g.Relays || len(cables) == 0 {
		return None
	}
	server := g.Cables[cables[0]].A
	if !g.IsServer(server) {
		server = g.Cables[cables[0]].B
	}
	if !g.IsServer(server) || slices.ContainsFunc(cables, func(c CableID) bool { return g.Cables[c].A != server && g.Cables[c].B != server }) {
		return None
	}
	return server
}

// Reaches reports whether Route would find a way from a server to another, or to
// its gateway. It looks for none if only other servers' own cables are dead.
func (r *Router) Reaches(from, to NodeID) (ok bool) {
	whole := func(n NodeID) bool {
		return !r.g.IsServer(n) || !slices.ContainsFunc(r.g.Links(n), func(l LinkID) bool { return !r.isUp(l) })
	}
	if r.deadShared == 0 && whole(from) && whole(to) {
		return true
	}
	r.scratch, ok = r.Route(r.scratch[:0], from, to, 0)
	return ok
}
