package topologies_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"greensim/topologies"
)

func TestAServersOwnCablesConcernNoOtherRoute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := build(t, fabric(t, rapid.SampledFrom(crossChecked()).Draw(t, "fabric")))
		r := router(t, g, rapid.SampledFrom(g.Routings()).Draw(t, "routing"))
		server := rapid.IntRange(0, len(g.Servers)-1)
		from := server.Draw(t, "from")
		to := rapid.SampledFrom([]topologies.NodeID{g.Gateway[from], g.Servers[server.Draw(t, "to")]}).Draw(t, "end")
		for range 30 {
			before, _ := r.Route(nil, g.Servers[from], to, 1)
			rack := int(g.Nodes[g.Servers[from]].Rack)
			uplinks := r.Uplinks(rack)
			cable := topologies.CableID(rapid.IntRange(0, len(g.Cables)-1).Draw(t, "cable"))
			r.SetCable(cable, rapid.IntRange(0, 3).Draw(t, "state") == 0)
			after, found := r.Route(nil, g.Servers[from], to, 1)
			if user := g.SoleUser(cable); user != topologies.None && user != g.Servers[from] && user != to && !slices.Equal(before, after) {
				t.Fatalf("a cable of %s moves the route from %v to %v", g.Name(user), before, after)
			}
			if user := g.SoleUser(cable); user != topologies.None && int(g.Nodes[user].Rack) != rack && !slices.Equal(uplinks, r.Uplinks(rack)) {
				t.Fatalf("a cable of %s changes another rack's uplinks from %v to %v", g.Name(user), uplinks, r.Uplinks(rack))
			}
			if r.Reaches(g.Servers[from], to) != found {
				t.Fatalf("Route gives %v, and Reaches does not", found)
			}
		}
	})
}
