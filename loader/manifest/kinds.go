package manifest

// GroupKind is a kind within its API group. Kinds alone are ambiguous: cloud providers have Roles too.
type GroupKind struct {
	Group string
	Kind  string
}

const rbacGroup = "rbac.authorization.k8s.io"

// The kinds that most rules ask for.
var (
	ClusterRole              = GroupKind{rbacGroup, "ClusterRole"}
	ClusterRoleBinding       = GroupKind{rbacGroup, "ClusterRoleBinding"}
	ConfigMap                = GroupKind{"", "ConfigMap"}
	CustomResourceDefinition = GroupKind{"apiextensions.k8s.io", "CustomResourceDefinition"}
	Namespace                = GroupKind{"", "Namespace"}
	Role                     = GroupKind{rbacGroup, "Role"}
	RoleBinding              = GroupKind{rbacGroup, "RoleBinding"}
	Secret                   = GroupKind{"", "Secret"}
	Service                  = GroupKind{"", "Service"}
	ServiceAccount           = GroupKind{"", "ServiceAccount"}
)
