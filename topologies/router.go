package topologies

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"greensim/sim"
)

// Routing names a way to choose routes. A shortest path has the fewest server
// hops, and among those the fewest cables.
type Routing string

// The routings.
const (
	// Auto is Native where servers relay and the fabric has it, or else ECMP.
	Auto Routing = "auto"
	// Native is the routing that the fabric was designed with.
	Native Routing = "native"
	// ECMP hashes each flow, at each hop, over the shortest paths.
	ECMP Routing = "ecmp"
	// ShortestPath keeps one shortest path for each pair of ends, whatever the
	// flow or seed. Different pairs spread over the paths.
	ShortestPath Routing = "shortest-path"
	// SinglePath always takes the first of the shortest paths, and so leaves
	// redundant links idle, as a spanning tree does.
	SinglePath Routing = "single-path"
)

// RoutingNames returns the name of every routing.
func RoutingNames() []string {
	return []string{string(Auto), string(Native), string(ECMP), string(ShortestPath), string(SinglePath)}
}

// Routings returns the routings that g supports, apart from Auto.
func (g *Graph) Routings() []Routing {
	if g.native == nil && g.shortest == nil {
		return []Routing{ECMP, ShortestPath, SinglePath}
	}
	return []Routing{Native, ECMP, ShortestPath, SinglePath}
}

// A Router finds routes for one run. It is not safe for concurrent use.
type Router struct {
	g       *Graph
	routing Routing
	salt    uint64

	dead       []bool // by cable; nil until one fails
	deadCount  int
	deadShared int // those with no SoleUser

	path       Path
	scratch    []LinkID
	choices    []LinkID
	approach   approach
	detours    detours
	cache      fieldCache
	cacheLimit int
	rackLinks  [][]LinkID // made by the first call of Uplinks
}

// NewRouter returns a router for g. It costs next to nothing.
func NewRouter(g *Graph, routing Routing, seed sim.Seed) (*Router, error) {
	routing = Routing(strings.ToLower(string(routing)))
	if routing == Auto || routing == "" {
		routing = ECMP
		if g.Relays && g.native != nil {
			routing = Native
		}
	}
	if !slices.Contains(g.Routings(), routing) {
		if routing == Native {
			return nil, errors.New("this fabric has no native routing: use auto, ecmp, shortest-path or single-path")
		}
		return nil, fmt.Errorf("unknown routing %q: use one of %s", routing, strings.Join(RoutingNames(), ", "))
	}
	return &Router{
		g: g, routing: routing, salt: seed.Stream("routing").Uint64(),
		cache: fieldCache{byTarget: map[NodeID]*field{}}, cacheLimit: cacheBytes,
	}, nil
}

// Routing returns the routing in use, which is never Auto.
func (r *Router) Routing() Routing { return r.routing }

// SetCable marks a cable as up or dead. Later routes avoid dead cables.
func (r *Router) SetCable(c CableID, up bool) {
	if r.dead == nil {
		r.dead = make([]bool, len(r.g.Cables))
	}
	if r.dead[c] != up {
		return
	}
	r.dead[c] = !up
	change := 1
	if up {
		change = -1
	}
	if r.deadCount += change; r.g.SoleUser(c) == None {
		r.deadShared += change
	}
	r.cache.forget()
}

func (r *Router) isUp(l LinkID) bool { return r.deadCount == 0 || !r.dead[l.Cable()] }

func (r *Router) appendUp(buf, links []LinkID) []LinkID {
	for _, l := range links {
		if r.isUp(l) {
			buf = append(buf, l)
		}
	}
	return buf
}

// Route appends to buf the links from one node to another, or returns buf and
// false if dead cables leave no path. The answer depends only on the seed, the
// arguments and the dead cables. The route from a switch to a server is the
// reverse of the route from that server to the switch.
func (r *Router) Route(buf []LinkID, from, to NodeID, flow uint64) (route []LinkID, ok bool) {
	inbound := !r.g.IsServer(from) && r.g.IsServer(to)
	if inbound {
		from, to = to, from
	}
	r.begin(from, to, flow)
	if from != to && !r.followAddresses(from, to) {
		r.begin(from, to, flow)
		if !r.search(to) {
			return buf, false
		}
	}
	links := r.path.links
	if !inbound {
		return append(buf, links...), true
	}
	for _, l := range slices.Backward(links) {
		buf = append(buf, l.Reverse())
	}
	return buf, true
}

// begin empties the path, and sets how it chooses among equal next hops.
func (r *Router) begin(from, to NodeID, flow uint64) {
	p := &r.path
	*p = Path{router: r, links: p.links[:0], at: from, key: uint64(from)<<32 | uint64(to)}
	switch {
	case r.routing == SinglePath:
		p.policy = alwaysFirst
	case r.routing == Native && r.g.native == nil:
		// A tree's own routing takes its choices from the digits of the
		// receiver's number, or the sender's on the way out.
		server := r.g.Nodes[to].Server
		if server == None {
			server = max(r.g.Nodes[from].Server, 0)
		}
		p.policy, p.key = byAddress, uint64(server)
	case r.routing != ShortestPath:
		p.key = sim.Mix(sim.Mix(r.salt, p.key), flow)
	}
}

// followAddresses asks the fabric for the route, and reports whether it gave
// one that is intact.
func (r *Router) followAddresses(from, to NodeID) bool {
	g, p := r.g, &r.path
	native := r.routing == Native && g.native != nil
	switch {
	case !g.IsServer(from):
	case native && g.IsServer(to):
		g.native(p, from, to)
	case native && g.Relays:
		r.nativeToSwitch(from, to)
	case g.shortest != nil:
		g.shortest(p, from, to)
	}
	if len(p.links) == 0 {
		return false
	}
	if p.at != to {
		panic(fmt.Sprintf("topologies: the route from %s to %s ends at %s", g.Name(from), g.Name(to), g.Name(p.at)))
	}
	return r.deadCount == 0 || !slices.ContainsFunc(p.links, func(l LinkID) bool { return !r.isUp(l) })
}

// nativeToSwitch follows the native route to a server of the switch, and
// leaves it at the first node that is cabled to the switch.
func (r *Router) nativeToSwitch(from, to NodeID) {
	g, p := r.g, &r.path
	if len(g.Between(from, to)) > 0 {
		p.To(to)
		return
	}
	peers := g.Neighbours(to)
	if len(peers) == 0 {
		return
	}
	proxy := peers[int(g.Nodes[from].Server)%len(peers)]
	if !g.IsServer(proxy) {
		return
	}
	g.native(p, from, proxy)
	for i, l := range p.links {
		if _, at := g.Ends(l); len(g.Between(at, to)) > 0 {
			p.links, p.at = p.links[:i+1], at
			p.To(to)
			return
		}
	}
}
