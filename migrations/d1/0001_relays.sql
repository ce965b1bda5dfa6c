CREATE TABLE `relays` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`name` text NOT NULL,
	`allow` text NOT NULL,
	`temporary` integer NOT NULL,
	`last_seen_at` text,
	`created_at` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `relays_by_name` ON `relays` (`project_id`,`name`);