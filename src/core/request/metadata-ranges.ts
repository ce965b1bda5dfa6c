/** Where clouds hand out credentials: the link-local ranges, and two addresses outside them. */
export const METADATA_RANGES = ["169.254.0.0/16", "fe80::/10", "fd00:ec2::254/128", "100.100.100.200/32"];
