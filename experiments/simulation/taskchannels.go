package simulation

import (
	"math"

	"greensim/netsim"
	"greensim/sim"
	"greensim/topologies"
)

// channels are the servers' ways to and from the outside world. Outputs share
// one standing connection. Each input has its own, as it comes from its own
// user, so that it never waits for another's acknowledgements. channels
// implements schedulers.Inputs.
type channels struct {
	*run
	servers []channel
	queues  inputQueues
}

type channel struct {
	out      netsim.Conn
	gateway  topologies.NodeID
	inbound  []topologies.LinkID // the route of a new input; empty if there is none
	size     sim.Bytes           // of the input last asked about, or −1
	unloaded float64             // seconds that it takes
}

func openChannels(r *run) channels {
	c := channels{run: r, servers: make([]channel, len(r.graph.Servers))}
	c.queues = inputQueues{run: r, busyUntil: make([]sim.Time, 2*len(r.graph.Cables))}
	for server := range c.servers {
		c.open(server, r.graph.Gateway[server])
	}
	return c
}

func (c *channels) open(server int, gateway topologies.NodeID) {
	channel := &c.servers[server]
	channel.gateway, channel.out = gateway, c.network.Connect(c.graph.Servers[server], gateway, uint64(server))
	c.routeInputs(server)
}

func (c *channels) routeInputs(server int) {
	channel := &c.servers[server]
	channel.inbound, _ = c.router.Route(channel.inbound[:0], channel.gateway, c.graph.Servers[server], uint64(server))
	channel.size = -1
}

func (c *channels) connectInput(server int, size sim.Bytes) netsim.Conn {
	c.queues.add(c.servers[server].inbound, size)
	return c.network.Connect(c.servers[server].gateway, c.graph.Servers[server], uint64(server))
}

func (c *channels) UnloadedSeconds(server int, size sim.Bytes) float64 {
	channel := &c.servers[server]
	if channel.size != size {
		channel.size, channel.unloaded = size, math.Inf(1)
		if len(channel.inbound) > 0 {
			channel.unloaded = c.spec.Network.UnloadedSeconds(c.graph, channel.inbound, size)
		}
	}
	return channel.unloaded
}

func (c *channels) QueueSeconds(server int) float64 {
	return c.queues.seconds(c.servers[server].inbound)
}

func (c *channels) WakeSeconds(server int) float64 {
	return c.network.WakeDelay(c.servers[server].inbound).Seconds() + c.fleet.Servers[server].WakeSeconds()
}

// cutOff reports whether a server has no way to the outside world.
func (c *channels) cutOff(server int) bool { return len(c.servers[server].inbound) == 0 }

// review follows a fault. A server that has lost its way to its gateway moves
// to another, and back after the repair. It reports whether the standing
// connection was opened afresh, which abandons what it was carrying.
func (c *channels) review(server int, failed, repaired bool) (reopened bool) {
	c.routeInputs(server)
	channel := &c.servers[server]
	gateway := channel.gateway
	if displaced := gateway != c.graph.Gateway[server]; len(channel.inbound) == 0 || repaired && displaced {
		gateway = c.reachableGateway(server)
	}
	if gateway == channel.gateway && !failed {
		return false
	}
	channel.out.Close()
	c.open(server, gateway)
	return true
}

// reachableGateway prefers the server's own, and keeps the present one if none
// can be reached.
func (c *channels) reachableGateway(server int) topologies.NodeID {
	reaches := func(gateway topologies.NodeID) bool { return c.router.Reaches(c.graph.Servers[server], gateway) }
	if c.fleet.Servers[server].Down() || reaches(c.graph.Gateway[server]) {
		return c.graph.Gateway[server]
	}
	if present := c.servers[server].gateway; !reaches(present) {
		// Each server starts its search elsewhere, to spread the displaced.
		gateways := c.graph.Gateways()
		for i := range gateways {
			if gateway := gateways[(server+i)%len(gateways)]; reaches(gateway) {
				return gateway
			}
		}
	}
	return c.servers[server].gateway
}
