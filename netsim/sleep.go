package netsim

import (
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
)

// A LinkSleep is a way for links to save power.
type LinkSleep interface {
	param.Kind
	// PortShare returns the share of its power that a port draws while saving.
	PortShare() float64
}

// A SwitchSleep is a way for switches to save power.
type SwitchSleep interface {
	param.Kind
	// SwitchShare returns the share of its power that a switch draws asleep.
	SwitchShare() float64
}

// NeverSleep keeps links or switches at full power.
type NeverSleep struct{}

// Kind implements param.Kind.
func (NeverSleep) Kind() (name, help string) { return "never", "always at full power" }

// PortShare implements LinkSleep.
func (NeverSleep) PortShare() float64 { return 1 }

// SwitchShare implements SwitchSleep.
func (NeverSleep) SwitchShare() float64 { return 1 }

// EEE is Energy Efficient Ethernet (IEEE 802.3az).
type EEE struct {
	SleepTime *sim.Time    `key:"sleep_time" min:"0s" max:"1s" help:"time to fall asleep; by default 182us up to 1 Gb/s and 2.88us above"`
	WakeTime  *sim.Time    `key:"wake_time" min:"0s" max:"1s" help:"time to wake; by default 16.5us up to 1 Gb/s and 4.48us above"`
	Power     sim.Fraction `key:"power" default:"10%" min:"0" max:"1" help:"a port's power in low-power idle, as a share of its full power"`
}

// Kind implements param.Kind.
func (EEE) Kind() (name, help string) {
	return "eee", "Energy Efficient Ethernet: a port with nothing to send enters low-power idle"
}

// PortShare implements LinkSleep.
func (e EEE) PortShare() float64 { return float64(e.Power) }

// Timing returns the transition times of a link. A paired link behaves as
// 1000BASE-T, whose two directions sleep together and stop falling asleep when
// a frame arrives. The others behave as 10GBASE-T.
func (e EEE) Timing(rate sim.Rate) (sleep, wake sim.Time, paired bool) {
	sleep, wake = sim.Picoseconds(2880*sim.Nanosecond), sim.Picoseconds(4480*sim.Nanosecond)
	if paired = rate <= sim.Gbps; paired {
		sleep, wake = sim.Picoseconds(182*sim.Microsecond), sim.Picoseconds(16500*sim.Nanosecond)
	}
	if e.SleepTime != nil {
		sleep = *e.SleepTime
	}
	if e.WakeTime != nil {
		wake = *e.WakeTime
	}
	return sleep, wake, paired
}

// AdaptiveRate moves each cable between its full rate and a slow one.
type AdaptiveRate struct {
	SlowRate   sim.Fraction `key:"slow_rate" default:"10%" min:"1%" max:"1" help:"the slow rate, as a share of the full one"`
	Power      sim.Fraction `key:"power" default:"30%" min:"0" max:"1" help:"a port's power at the slow rate, as a share of its full power"`
	Period     sim.Time     `key:"period" default:"10ms" min:"10us" max:"1h" help:"time between decisions"`
	SlowBelow  sim.Fraction `key:"slow_below" default:"40%" above:"0" max:"1" help:"slow down when a period's traffic is under this share of the slow rate"`
	FastAbove  sim.Fraction `key:"fast_above" default:"80%" above:"0" max:"1" help:"speed up when it is over this share of the slow rate"`
	SwitchTime sim.Time     `key:"switch_time" default:"1ms" min:"0s" help:"how long a cable carries nothing while it changes rate"`
}

// Kind implements param.Kind.
func (AdaptiveRate) Kind() (name, help string) {
	return "adaptive-rate", "a lightly used cable drops to a slow rate"
}

// PortShare implements LinkSleep.
func (a AdaptiveRate) PortShare() float64 { return float64(a.Power) }

// Check implements param.Checker.
func (a AdaptiveRate) Check() (problems []param.Problem) {
	if a.SlowBelow > a.FastAbove {
		problems = append(problems, param.Problemf("slow_below", "must not be above fast_above (%v)", a.FastAbove))
	}
	if !a.SwitchTime.Before(a.Period) {
		problems = append(problems, param.Problemf("switch_time", "must be shorter than period (%v)", a.Period))
	}
	return problems
}

// SleepWhenIdle puts a switch to sleep when no packet has needed it for a while.
type SleepWhenIdle struct {
	After    sim.Time     `key:"after" default:"1s" min:"1ms" max:"24h" help:"idle time before a switch sleeps"`
	WakeTime sim.Time     `key:"wake_time" default:"10ms" min:"0s" max:"1h" help:"how long packets wait, at full power, for a switch to wake"`
	Power    sim.Fraction `key:"power" default:"10%" min:"0" max:"1" help:"a sleeping switch's power, as a share of its full power"`
}

// Kind implements param.Kind.
func (SleepWhenIdle) Kind() (name, help string) {
	return "when-idle", "an idle switch sleeps, and the next packet waits for it to wake"
}

// SwitchShare implements SwitchSleep.
func (s SleepWhenIdle) SwitchShare() float64 { return float64(s.Power) }

// LongestWake returns how long a packet waits on a route on which every switch
// and link is asleep.
func (s *Settings) LongestWake(g *topologies.Graph, route []topologies.LinkID) (delay sim.Time) {
	for _, l := range route {
		if links, ok := s.LinkSleep.(EEE); ok {
			_, wake, _ := links.Timing(g.Cables[l.Cable()].Rate)
			delay = delay.Add(wake)
		}
		if switches, ok := s.SwitchSleep.(SleepWhenIdle); ok {
			if from, _ := g.Ends(l); !g.IsServer(from) {
				delay = delay.Add(switches.WakeTime)
			}
		}
	}
	return delay
}

// checkSleep makes sure that a switch's ports are saving by the time it
// sleeps, which is what lets the two savings be added up exactly.
func (s Settings) checkSleep() []param.Problem {
	switches, ok := s.SwitchSleep.(SleepWhenIdle)
	if !ok {
		return nil
	}
	var linksSettle sim.Time
	switch links := s.LinkSleep.(type) {
	case EEE:
		linksSettle, _, _ = links.Timing(sim.Gbps)
	case AdaptiveRate:
		linksSettle = links.Period.Times(3)
	}
	if switches.After.Before(linksSettle) {
		return []param.Problem{param.Problemf("switch_sleep.after", "must be at least %v, the time that idle links take to start saving", linksSettle)}
	}
	return nil
}
