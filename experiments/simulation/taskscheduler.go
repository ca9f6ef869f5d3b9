package simulation

import (
	"greensim/netsim"
	"greensim/schedulers"
	"greensim/sim/param"
	"greensim/topologies"
)

// OutputRoute implements schedulers.Inputs.
func (c *channels) OutputRoute(server int) []topologies.LinkID { return c.servers[server].out.Route() }

// Settings implements schedulers.Inputs.
func (c *channels) Settings() *netsim.Settings { return &c.spec.Network }

// checkTaskScheduler refuses a task scheduler that the scenario cannot serve.
func (p *Plan) checkTaskScheduler() []param.Problem {
	policy, mismatch := schedulerOf[schedulers.Policy](p)
	if mismatch != nil {
		return mismatch
	}
	var problems problemList
	problems.addUnder("scheduler", schedulers.CheckIn(policy, p.schedulerSetting()))
	return problems
}

func (p *Plan) schedulerSetting() schedulers.Setting {
	setting := schedulers.Setting{Network: p.spec.Network, Cooling: p.spec.Cooled()}
	for i, group := range p.spec.Servers {
		if p.counts[i] > 0 && p.spec.ServerModel.DNS && len(group.Value.Sleep) == 0 {
			setting.ServersSleep = true
		}
	}
	return setting
}
