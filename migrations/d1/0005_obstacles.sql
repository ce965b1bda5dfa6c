ALTER TABLE `triggers` ADD `last_failure` text;--> statement-breakpoint
-- A suite now keeps a saved evaluator's id, so that renaming the evaluator does not break it.
UPDATE `suites` SET `definition` = json_set(`definition`, '$.evaluators', json((
	SELECT json_group_array(json(CASE WHEN listed.type = 'text' THEN json_quote(coalesce(
		(SELECT `id` FROM `evaluators` WHERE `project_id` = `suites`.`project_id` AND `id` = listed.value),
		(SELECT min(`id`) FROM `evaluators` WHERE `project_id` = `suites`.`project_id` AND `name` = listed.value HAVING count(*) = 1),
		listed.value
	)) ELSE listed.value END))
	FROM json_each(`suites`.`definition`, '$.evaluators') AS listed
)));
