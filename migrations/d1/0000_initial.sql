CREATE TABLE `projects` (
	`id` text PRIMARY KEY NOT NULL,
	`organization_id` text NOT NULL,
	`name` text NOT NULL,
	`retention_days` integer,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `projects_by_organization` ON `projects` (`organization_id`);