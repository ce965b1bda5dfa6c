CREATE TABLE `pending_upgrades` (
	`project_id` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	PRIMARY KEY(`project_id`, `kind`, `id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
INSERT INTO `pending_upgrades` SELECT `project_id`, 'connector', `id` FROM `connectors`;
--> statement-breakpoint
INSERT INTO `pending_upgrades` SELECT `project_id`, 'judge', `id` FROM `judges`;
--> statement-breakpoint
INSERT INTO `pending_upgrades` SELECT `project_id`, 'suite', `id` FROM `suites`;
--> statement-breakpoint
INSERT INTO `pending_upgrades` SELECT DISTINCT `project_id`, 'runs', `project_id` FROM `runs`;
